// Studies an unbroken page once: checks that it is fit for use, and lists what can be broken in it.
import fs from 'node:fs';
import postcss from 'postcss';
import { capture, screenshot, VIEWPORT, visit } from './browser.js';
import { proposeDecoys } from './decoys.js';
import { familyOf } from './mistakes.js';
import { decode, identical } from './pixels.js';
import { keepMotionless, readDeclarations, readElements, readRects, readTags } from './probes.js';
import { ELEMENT_PROPERTIES } from './properties.js';
import { seeded } from './random.js';

function parseSheets(site, sheets) {
  return sheets.flatMap((sheet) => {
    try {
      const css = site.css(sheet);
      return [{ sheet, css, root: postcss.parse(css, { map: false }) }];
    } catch {
      return []; // missing or malformed: it holds no faults
    }
  });
}

function visualDeclarations({ sheet, css, root }) {
  const found = [];
  root.walkDecls(({ prop: property, value, parent, raws, source }) => {
    const start = source.start.offset + property.length + raws.between.length;
    if (!familyOf(property) || parent.type !== 'rule' || !css.startsWith(value, start)) return;
    const media = [];
    for (let outer = parent.parent; outer.type !== 'root'; outer = outer.parent) {
      if (outer.name === 'media') media.push(outer.params);
      else if (outer.name !== 'supports' && outer.name !== 'layer') return;
    }
    found.push({ sheet, start, property, value, media, selectors: parent.selectors });
  });
  return found;
}

/** Leaves out rules that match much of the page, for which almost any answer would be right. */
async function rulesThatApply(tab, parsed, elementCount) {
  const declarations = parsed.flatMap(visualDeclarations);
  const computed = await evaluateAsJson(tab, readDeclarations, declarations);
  return declarations
    .map((declaration, at) => ({ ...declaration, computed: computed[at] }))
    .filter((rule) => {
      const matched = Object.keys(rule.computed).length;
      return matched > 0 && matched <= elementCount / 4;
    });
}

/** Places between the rules of the sheet that styles most of the page. */
function ruleSlots(parsed, rules) {
  const weight = ({ sheet }) => rules.filter((rule) => rule.sheet === sheet).length;
  const { sheet, css, root } = parsed.reduce((best, other) => (weight(other) > weight(best) ? other : best));
  const offsets = root.nodes.filter(({ type }) => type === 'rule').map(({ source }) => source.start.offset);
  return { sheet, offsets, minified: css.split('\n').length < offsets.length };
}

/** tab.evaluate, much faster for large arguments and results. */
async function evaluateAsJson(tab, probe, argument) {
  return JSON.parse(await tab.evaluate(`JSON.stringify((${probe})(${JSON.stringify(argument)}))`));
}

/** The decoys that leave every pixel as it was; a small group with an offender is dropped whole. */
async function harmless(site, reference, decoys) {
  const { files } = site.edit(
    decoys.map(({ element, property, value }) => ({ op: 'style', element, text: `${property}: ${value}` })),
  );
  if (identical(reference, await visit(site, { files }, capture))) return decoys;
  if (decoys.length <= 10) return [];
  const half = Math.floor(decoys.length / 2);
  return [
    ...(await harmless(site, reference, decoys.slice(0, half))),
    ...(await harmless(site, reference, decoys.slice(half))),
  ];
}

export const rectsOf = (tab) => evaluateAsJson(tab, readRects);

/** How far any edge lies from its twin; infinite if the text breaks into other lines. */
export function largestMove(rects, others) {
  if (rects.length !== others.length) return Infinity;
  return rects.reduce(
    (most, rect, at) => Math.max(most, ...rect.map((edge, side) => Math.abs(edge - others[at][side]))),
    0,
  );
}

/** Also writes the unbroken 1x render to `referenceFile`. */
export async function surveyPage(site, referenceFile) {
  const demand = (condition, problem) => {
    if (!condition) throw new Error(`page ${site.page.name} ${problem}`);
  };
  const survey = await visit(site, {}, async (tab, requested) => {
    const tags = await tab.evaluate(readTags);
    demand(tags.join() === site.edit([]).tags.join(), 'parses differently in the browser');
    demand(
      requested.every(({ hostname }) => ['127.0.0.1', ''].includes(hostname)),
      'asks for remote files',
    );
    fs.writeFileSync(referenceFile, await screenshot(tab));

    const sheets = [
      ...new Set(requested.map(({ pathname }) => decodeURIComponent(pathname)).filter((file) => file.endsWith('.css'))),
    ].sort();
    const parsed = parseSheets(site, [...sheets, ...tags.flatMap((tag, index) => (tag === 'style' ? [index] : []))]);
    const elements = await evaluateAsJson(tab, readElements, ELEMENT_PROPERTIES);
    const rules = await rulesThatApply(tab, parsed, elements.length);
    const rects = await rectsOf(tab);
    const decoys = await tab.evaluate(keepMotionless, proposeDecoys({ elements }, seeded('decoys', site.page.name)));
    return {
      body: tags.indexOf('body'),
      size: tags.length,
      sheets,
      elements,
      rules,
      ruleSlots: ruleSlots(parsed, rules),
      rects,
      decoys,
    };
  });
  const reference = await decode(referenceFile);
  demand(reference.width === VIEWPORT.width, 'is wider than the viewport');
  demand(
    identical(reference, await visit(site, { files: site.edit([]).files }, capture)),
    'does not render the same twice',
  );
  return { ...survey, decoys: await harmless(site, reference, survey.decoys) };
}
