// Plans and generates cases. A case depends only on the page list and its id, <suite>-<seed>-<number>.
import path from 'node:path';
import { browserVersion, capture, visit } from './browser.js';
import { CACHE, digest, remember } from './cache.js';
import { disguise } from './decoys.js';
import { independent, proposals } from './faults.js';
import { firefoxMockups } from './firefox.js';
import { jitteredMockup } from './jitter.js';
import { exportMockups, RASTERISERS } from './mockups.js';
import { decode, visiblyDifferent } from './pixels.js';
import { readDeclarations, readTags, selectorsFor } from './probes.js';
import { seeded } from './random.js';
import { Site } from './site.js';
import { largestMove, rectsOf, surveyPage } from './survey.js';

export const SUITES = {
  exact: { faults: 1 },
  export: { faults: 1, drawnBy: 'export' },
  multi: { faults: 3 },
  clean: { faults: 0, drawnBy: 'export' },
  firefox: { faults: 1, drawnBy: 'firefox' },
  'firefox-clean': { faults: 0, drawnBy: 'firefox' },
  jitter: { faults: 1, families: ['spacing', 'colour'], jittered: true },
  omitted: { faults: 1, families: ['omitted'] },
};
export const DEFAULT_SUITES = ['exact', 'export', 'multi', 'clean'];
const FAMILY_MIX = ['rule', 'rule', 'box', 'text', 'paint', 'layout', 'content'];
export const FAMILIES = [...new Set(Object.values(SUITES).flatMap(({ families = FAMILY_MIX }) => families))];
const MAX_PROPOSALS = 100;

/** Part of the cache key: raise it with any change that alters the cases. */
const GENERATOR_VERSION = 1;

/** Deals `items` in shuffled rounds, so that any number of cases is evenly spread over them. */
const deal = (items, turn, ...seed) =>
  seeded(...seed, Math.floor(turn / items.length)).shuffle(items)[turn % items.length];

export function plan(pages, suite, seed, number) {
  const { faults, families = FAMILY_MIX } = SUITES[suite];
  return {
    id: `${suite}-${seed}-${number}`,
    suite,
    seed,
    page: deal(pages, number - 1, 'page', suite, seed),
    round: Math.floor((number - 1) / pages.length),
    families: Array.from({ length: faults }, (_, at) =>
      deal(families, (number - 1) * faults + at, 'family', suite, seed),
    ),
  };
}

async function loadSubject(page, version) {
  const folder = path.join(CACHE, 'pages', `${page.name}-${digest(JSON.stringify(page), version, GENERATOR_VERSION)}`);
  const site = new Site(page);
  const referenceFile = path.join(folder, 'exact.png');
  const survey = await remember(path.join(folder, 'survey.json'), () => surveyPage(site, referenceFile));
  site.sheets = survey.sheets;
  return { site, survey, folder, referenceFile, mockups: { export: [], firefox: [] } };
}

/** Renders the edits; null if the browser builds another tree than the edited one, or `accept` says no. */
function render(site, edits, accept = async () => true) {
  const { files, tags } = site.edit(edits);
  return visit(site, { files }, async (tab) => {
    const usable = (await tab.evaluate(readTags)).join() === tags.join() && (await accept(tab));
    return usable ? capture(tab) : null;
  });
}

/** The elements a changed rule matches and whose computed value it changed. */
async function hitByRule(tab, { computed, ...declaration }) {
  const [now] = await tab.evaluate(readDeclarations, [declaration]);
  return Object.keys(computed)
    .filter((index) => JSON.stringify(now[index]) !== JSON.stringify(computed[index]))
    .map(Number);
}

/** A fault of this family that is visible by itself and independent of `others`. */
async function drawFault({ site, survey }, reference, family, others, random) {
  let left = MAX_PROPOSALS;
  for (const fault of proposals({ site, survey }, family, random)) {
    if (left-- === 0) return null;
    if (!fault || !others.every((other) => independent(survey, fault, other))) continue;
    const edits = disguise(survey, [fault], random);
    const picture = await render(site, edits, async (tab) => {
      if (fault.rule) fault.answers = await hitByRule(tab, fault.rule);
      if (fault.moves && largestMove(await rectsOf(tab), survey.rects) < fault.moves) return false;
      return fault.answers.length > 0;
    });
    if (picture && visiblyDifferent(picture, reference)) return { ...fault, alone: edits };
  }
}

/** Whether each fault still shows among the others: undoing only that one must make a visible difference. */
async function eachShows({ site, survey }, faults, id) {
  const without = (undone) =>
    disguise(
      survey,
      faults.map((fault) => (fault === undone ? { touches: fault.touches } : fault)),
      seeded(id, 'disguise'),
    );
  const together = await render(site, without(null));
  for (const fault of faults) {
    const rest = together && (await render(site, without(fault)));
    if (!rest || !visiblyDifferent(together, rest)) return null;
  }
  return without(null);
}

async function seedFaults(subject, { id, families, page }) {
  const random = seeded(id, page.name);
  if (!families.length) return { faults: [], edits: disguise(subject.survey, [], random) };
  const reference = await decode(subject.referenceFile);
  for (let attempt = 0; attempt < 10; attempt++) {
    const faults = [];
    for (const family of families) {
      const fault = await drawFault(subject, reference, family, faults, random);
      if (!fault) break;
      faults.push(fault);
    }
    if (faults.length < families.length) continue;
    const edits = faults.length === 1 ? faults[0].alone : await eachShows(subject, faults, id);
    if (edits) return { faults, edits };
  }
  throw new Error(`found no visible ${families.join(' + ')} fault for ${id} on ${page.name}`);
}

async function generate(subject, planned) {
  const { faults, edits } = await seedFaults(subject, planned);
  const { files, indexOf } = subject.site.edit(edits);
  const described = faults.map(({ family, property, was, value, description, answers }) => ({
    family,
    property,
    was,
    value,
    description,
    answers: answers.map(indexOf),
  }));
  if (faults.length) {
    await visit(subject.site, { files }, async (tab) => {
      for (const fault of described) fault.selectors = await tab.evaluate(selectorsFor, fault.answers);
    });
  }
  const mockup = SUITES[planned.suite].jittered ? await jitteredMockup(subject, planned.id) : undefined;
  return { faults: described, edits, mockup };
}

/** The planned cases, from the cache where possible. A clean case that would repeat a mockup is left out. */
export async function buildCases(plans, progress) {
  const version = browserVersion();
  const subjects = new Map();
  for (const { page } of plans) {
    if (subjects.has(page)) continue;
    progress(`preparing ${page.name}`);
    subjects.set(page, await loadSubject(page, version));
  }
  const drawnBy = (drawer) =>
    new Set(plans.filter(({ suite }) => SUITES[suite].drawnBy === drawer).map(({ page }) => subjects.get(page)));
  for (const rasteriser of RASTERISERS) {
    for (const subject of drawnBy('export')) {
      const names = await remember(path.join(subject.folder, `exports-${rasteriser.name}.json`), () =>
        exportMockups(subject, rasteriser),
      );
      if (!names.length) progress(`dropped the ${rasteriser.name} exports of ${subject.site.page.name}`);
      subject.mockups.export.push(...names);
    }
  }
  for (const [subject, names] of await firefoxMockups(drawnBy('firefox'), progress)) subject.mockups.firefox = names;
  const cases = [];
  for (const planned of plans) {
    const { id, suite, seed, page, round, families } = planned;
    const subject = subjects.get(page);
    const mockups = subject.mockups[SUITES[suite].drawnBy] ?? ['exact.png'];
    if (!mockups.length || (!families.length && round >= mockups.length)) continue;
    const generated = await remember(path.join(subject.folder, 'cases', `${id}.json`), () => {
      progress(`generating ${id} on ${page.name}`);
      return generate(subject, planned);
    });
    const mockup = generated.mockup ?? deal(mockups, round, 'mockup', suite, seed, page.name);
    cases.push({ id, suite, subject, ...generated, mockup, mockupFile: path.join(subject.folder, mockup) });
  }
  return cases;
}

export const brokenFiles = ({ subject, edits }) => subject.site.edit(edits).files;

export const describe = ({ id, subject, mockup, faults }) => ({ id, page: subject.site.page, mockup, faults });
