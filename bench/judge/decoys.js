// Hides a fault among declarations that change nothing, so that it cannot be found by reading the source.
import { candidates, kind, pickProperty } from './properties.js';

/** Declarations drawn like element faults, but with the value the element already has. */
export function proposeDecoys({ elements }, random) {
  const count = Math.min(150, Math.ceil(elements.length * 0.6));
  const unused = new Set(elements);
  return Array.from({ length: count }).flatMap(() => {
    const property = pickProperty(elements, random.pick(['box', 'text', 'paint', 'layout']), random);
    const element = random.pickByKind(candidates([...unused], property), kind);
    return unused.delete(element) ? [{ element: element.index, property, value: element.style[property] }] : [];
  });
}

/**
 * The edits for these faults among decoys. All added declarations take one form: style attributes,
 * or #id rules scattered through a stylesheet. Decoys that could dampen a fault are left out.
 */
export function disguise(survey, faults, random) {
  const byIndex = new Map(survey.elements.map((element) => [element.index, element]));
  const within = (inner, outer) => inner >= outer && inner <= (byIndex.get(outer)?.last ?? outer);
  const touched = faults.flatMap((fault) => fault.touches);
  const rootTouched = touched.some((index) => index <= survey.body);
  const decoys = random
    .shuffle(survey.decoys)
    .slice(0, Math.ceil(survey.decoys.length * 0.7))
    .filter(
      ({ element, property }) =>
        !rootTouched &&
        !touched.some(
          (index) => within(element, index) || (/^(width|height)$/.test(property) && within(index, element)),
        ),
    );

  const asRules = random.chance(0.5);
  const added = random
    .shuffle([...faults.flatMap((fault) => fault.declaration ?? []), ...decoys])
    .flatMap(({ element, property, value }) => {
      if (!asRules || byIndex.get(element).hasId) return [{ op: 'style', element, text: `${property}: ${value}` }];
      const id = `${byIndex.get(element).tag}-${random.between(36 ** 4, 36 ** 5 - 1).toString(36)}`;
      const { sheet, offsets, minified } = survey.ruleSlots;
      const start = random.pick(offsets);
      const text = minified ? `#${id}{${property}:${value}}` : `#${id} {\n  ${property}: ${value};\n}\n`;
      return [
        { op: 'attribute', element, name: 'id', value: id },
        { op: 'css', sheet, start, end: start, text },
      ];
    });
  return [...faults.flatMap((fault) => fault.edits ?? []), ...added];
}
