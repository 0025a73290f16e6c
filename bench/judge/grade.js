// Grades one answer against the broken page.
import { capture, closeBrowser, settle, visit } from './browser.js';
import { brokenFiles } from './cases.js';
import { decode, differingPixels } from './pixels.js';
import { applyFixes, resolveSelectors } from './probes.js';

const FIXES_PER_FAULT = 5;
const SHARE_LEFT_WHEN_REPAIRED = 0.02;

/** Refuses what could paint the mockup over the page: images, generated content, escapes that hide either, endless gradients. */
function allowed(fix) {
  if (![fix?.selector, fix?.property, fix?.value].every((part) => typeof part === 'string')) return false;
  const { property, value } = fix;
  return (
    /^[\w-]+$/.test(property) &&
    property.toLowerCase() !== 'content' &&
    value.length <= 400 &&
    !/\\|(url|src|image|image-set|element|paint|attr)\(/i.test(value)
  );
}

async function repairs(tab, fixes, referenceFile) {
  const reference = await decode(referenceFile);
  const before = differingPixels(await capture(tab), reference);
  await tab.evaluate(applyFixes, fixes);
  try {
    await settle(tab);
    return differingPixels(await capture(tab), reference) <= before * SHARE_LEFT_WHEN_REPAIRED;
  } catch {
    await closeBrowser(); // the fixes made the page impossible to render; the next case gets a fresh browser
    return false;
  }
}

export async function grade(testCase, run, { fix }) {
  const { faults, subject } = testCase;
  const detected = run.verdict === 'differs';
  const suspects = detected && faults.length ? run.suspects : [];
  const offered = fix && detected ? run.fixes.slice(0, FIXES_PER_FAULT * faults.length) : [];
  const fixes = offered.filter(allowed);

  let named = [];
  let repaired = false;
  if (suspects.length || fixes.length) {
    await visit(subject.site, { files: brokenFiles(testCase) }, async (tab) => {
      named = await tab.evaluate(
        resolveSelectors,
        suspects.map((suspect) => String(suspect?.selector ?? '')),
      );
      repaired = fixes.length > 0 && (await repairs(tab, fixes, subject.referenceFile));
    });
  }
  return {
    detected,
    repaired,
    claimed: fixes.some(({ verified }) => verified),
    error: run.error,
    seconds: run.seconds,
    listSize: named.length,
    badSelectors: named.filter((index) => index < 0).length,
    refusedFixes: offered.length - fixes.length,
    // Content faults are out of reach of CSS, so they do not count against `repaired`.
    repairable: faults.length > 0 && faults.every(({ family }) => family !== 'content'),
    faults: faults.map(({ family, answers }) => {
      const rank = named.findIndex((index) => answers.includes(index)) + 1;
      // An absent element ranks as the size of the list; an empty list leaves the whole page to search.
      return { family, listed: rank > 0, rank: rank || named.length || subject.survey.size };
    }),
  };
}
