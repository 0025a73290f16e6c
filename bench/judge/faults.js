// Proposes faults from a page's survey. Whether a proposal shows is decided later, by rendering it.
import { clearlyOtherColour, familyOf, mistake } from './mistakes.js';
import { candidates, hasText, kind, pickProperty, SIDES, stem } from './properties.js';

// A proposal is { family, description, touches, ... } with `edits` (see Site.edit) or one `declaration` to add.
// `answers` are the elements accepted as the culprit; for a rule they are known only once it is rendered.

function elementFault(family, element, property, value) {
  const was = element.style[property];
  return (
    value && {
      family,
      property,
      was,
      value,
      description: `${element.kind}: ${property} is ${value}, should be ${was}`,
      declaration: { element: element.index, property, value },
      touches: [element.index],
      answers: [element.index],
    }
  );
}

function elementProposer({ survey: { elements } }, random, family) {
  const property = pickProperty(elements, family, random);
  return () => {
    const element = random.pickByKind(candidates(elements, property), kind);
    return elementFault(family, element, property, mistake(property, element.style[property], random));
  };
}

const SPACING_STEP = 8;

/** `moves` rules out a fault that collapsing margins or centring would shrink to the size of the jitter. */
function spacingProposer({ survey: { elements } }, random) {
  const property = `${random.pick(['margin', 'padding'])}-${random.pick(SIDES)}`;
  return () => {
    const element = random.pickByKind(candidates(elements, property), kind);
    const was = parseFloat(element.style[property]);
    const value = `${was + (was >= SPACING_STEP && random.chance(0.5) ? -SPACING_STEP : SPACING_STEP)}px`;
    return { ...elementFault('spacing', element, property, value), moves: SPACING_STEP - 0.5 };
  };
}

function colourProposer({ survey: { elements } }, random) {
  const property = random.pick(['color', 'background-color']);
  const opaque = candidates(elements, property).filter(({ style }) => style[property].startsWith('rgb('));
  return () => {
    const element = random.pickByKind(opaque, kind);
    return element && elementFault('colour', element, property, clearlyOtherColour(element.style[property], random));
  };
}

/** Draws declarations of one family of properties. */
function rulePicker(rules, random) {
  const group = familyOf(random.pickByKind(rules, ({ property }) => familyOf(property)).property);
  return () =>
    random.pickByKind(
      rules.filter(({ property }) => familyOf(property) === group),
      ({ property }) => stem(property),
    );
}

function omissionProposer({ site, survey }, random) {
  const pickRule = rulePicker(survey.rules, random);
  return () => {
    const rule = pickRule();
    const { property, sheet, start, value: was } = rule;
    const css = site.css(sheet);
    const [ending] = css.slice(start + was.length).match(/^\s*(!\s*important)?\s*;?/i);
    return {
      family: 'omitted',
      property,
      was,
      rule,
      description: `${rule.selectors.join(', ').slice(0, 200)} lacks ${property}: ${was}`,
      edits: [
        {
          op: 'css',
          sheet,
          start: css.lastIndexOf(property, start - 1),
          end: start + was.length + ending.length,
          text: '',
        },
      ],
      touches: Object.keys(rule.computed).map(Number),
    };
  };
}

function ruleProposer({ survey }, random) {
  const pickRule = rulePicker(survey.rules, random);
  return () => {
    const rule = pickRule();
    const { property, sheet, start, value: was } = rule;
    const value = mistake(property, was, random);
    return (
      value && {
        family: 'rule',
        property,
        was,
        value,
        rule,
        description: `${rule.selectors.join(', ').slice(0, 200)} { ${property}: ${value} }, should be ${was}`,
        edits: [{ op: 'css', sheet, start, end: start + was.length, text: value }],
        touches: Object.keys(rule.computed).map(Number),
      }
    );
  };
}

const WORD = /[\p{L}\d]{2,}/gu;
const isPart = ({ index, last, height }) => last - index <= 30 && height <= 400;

/** Each kind of content fault: the elements it applies to, and what it does to one. */
const CONTENT = {
  text: [
    hasText,
    ({ index, text }, { elements }, random) => {
      const word = random.pick([...text.value.matchAll(WORD)]);
      const other = /^\d+$/.test(word[0])
        ? word[0].replace(/\d/g, () => random.between(1, 9))
        : random.pick(random.pick(elements.filter(hasText)).text.value.match(WORD));
      const changed = text.value.slice(0, word.index) + other + text.value.slice(word.index + word[0].length);
      return [`"${other}" should be "${word[0]}"`, { op: 'text', child: text.child, text: changed }, [index]];
    },
  ],
  image: [
    ({ src }) => src,
    ({ index, src }, { elements }, random) => {
      const others = elements.map((element) => element.src).filter((other) => other && other !== src);
      const value = (random.chance(0.6) && random.pick(others)) || src.replace(/(\.\w+)?$/, '2$1');
      return [
        `shows ${value.slice(0, 100)}, should show ${src.slice(0, 100)}`,
        { op: 'attribute', name: 'src', value },
        [index],
      ];
    },
  ],
  extra: [
    (element) => isPart(element) && !element.hasId && !element.holdsId,
    ({ index }) => ['appears twice', { op: 'copy' }, [index, `copy:${index}`]],
  ],
  missing: [isPart, ({ around }) => ['is missing', { op: 'remove' }, around]],
};

function contentProposer({ survey }, random) {
  const property = random.pick(Object.keys(CONTENT).filter((name) => survey.elements.some(CONTENT[name][0])));
  const [applies, change] = CONTENT[property];
  return () => {
    const element = random.pickByKind(survey.elements.filter(applies), kind);
    const [description, edit, answers] = change(element, survey, random);
    return {
      family: 'content',
      property,
      answers,
      description: `${element.kind}: ${description}`,
      edits: [{ ...edit, element: element.index }],
      touches: [element.index],
    };
  };
}

const PROPOSERS = {
  rule: ruleProposer,
  content: contentProposer,
  spacing: spacingProposer,
  colour: colourProposer,
  omitted: omissionProposer,
};

/** Endless proposals. Each sort of mistake gets several tries, so that sorts which seldom show are not crowded out. */
export function* proposals(subject, family, random) {
  for (;;) {
    const propose = (PROPOSERS[family] ?? elementProposer)(subject, random, family);
    for (let tries = 0; tries < 4; tries++) yield propose();
  }
}

/** Faults are independent when neither touches an element inside, around or accepted for the other. */
export function independent(survey, a, b) {
  const lastOf = (index) =>
    index <= survey.body ? Infinity : (survey.elements.find((element) => element.index === index)?.last ?? index);
  const covers = (outer, inner) =>
    outer.touches.some((index) => {
      const last = lastOf(index);
      return inner.touches.some((other) => other >= index && other <= last);
    });
  const claimed = (fault) => [...fault.touches, ...(fault.answers ?? [])];
  return !covers(a, b) && !covers(b, a) && !claimed(a).some((index) => claimed(b).includes(index));
}
