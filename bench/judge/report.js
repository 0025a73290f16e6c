// Turns grades into scores, tables and the final line.
import { FAMILIES, SUITES } from './cases.js';

export const METRICS = [
  'detected',
  'listed',
  'top1',
  'top5',
  'recall5',
  'recall10',
  'repaired',
  'top1OrRepaired',
  'falselyVerified',
  'falseAlarms',
  'errors',
  'medianRank',
  'medianListSize',
  'medianSeconds',
];

/** The 95% Wilson score interval. */
function wilson(hits, total) {
  const z = 1.96;
  const centre = hits + z ** 2 / 2;
  const spread = z * Math.sqrt((hits * (total - hits)) / total + z ** 2 / 4);
  return [centre - spread, centre + spread].map((bound) => Math.max(0, bound / (total + z ** 2)));
}

function rate(items, test) {
  const hits = items.filter(test).length;
  return items.length ? { value: hits / items.length, hits, total: items.length } : undefined;
}

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted.length ? { value: (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2 } : undefined;
}

const inTop = (size) => (fault) => fault.listed && fault.rank <= size;

export function isMiss({ faults, detected, error, repaired, repairable }, { fix }) {
  if (!faults.length) return detected || Boolean(error);
  return !faults.every(inTop(faults.length === 1 ? 1 : 5)) || (fix && repairable && !repaired);
}

/** Ranks come from single-fault cases, recall from multi-fault ones, false alarms from clean ones. */
export function score(grades, { fix }, family) {
  const wanted = (fault) => !family || fault.family === family;
  const cases = grades.filter(({ faults }) => !family || faults.some(wanted));
  const faulty = cases.filter(({ faults }) => faults.length > 0);
  const single = cases.filter(({ faults }) => faults.length === 1);
  const alone = single.flatMap(({ faults }) => faults);
  const together = cases.filter(({ faults }) => faults.length > 1).flatMap(({ faults }) => faults.filter(wanted));
  return {
    detected: rate(faulty, ({ detected }) => detected),
    listed: rate(alone.length ? alone : together, ({ listed }) => listed),
    top1: rate(alone, inTop(1)),
    top5: rate(alone, inTop(5)),
    recall5: rate(together, inTop(5)),
    recall10: rate(together, inTop(10)),
    repaired: fix
      ? rate(
          (single.length ? single : faulty).filter(({ repairable }) => repairable),
          ({ repaired }) => repaired,
        )
      : undefined,
    top1OrRepaired: fix ? rate(single, ({ faults, repaired }) => repaired || inTop(1)(faults[0])) : undefined,
    falselyVerified: rate(
      single.filter(({ claimed }) => claimed),
      ({ repaired }) => !repaired,
    ),
    falseAlarms: rate(
      cases.filter(({ faults }) => !faults.length),
      (graded) => isMiss(graded, { fix }),
    ),
    errors: rate(cases, ({ error }) => error),
    medianRank: median((alone.length ? alone : together).map(({ rank }) => rank)),
    medianListSize: median(faulty.map(({ listSize }) => listSize)),
    medianSeconds: median(cases.map(({ seconds }) => seconds)),
  };
}

const percent = (share) => Math.round(share * 100);
const rounded = (number) => String(Number(number.toFixed(3)));

function cell(metric) {
  if (!metric) return '-';
  const { value, hits, total } = metric;
  return total
    ? `${hits}/${total} ${percent(value)}% [${wilson(hits, total).map(percent).join('-')}]`
    : String(Number(value.toFixed(1)));
}

function table(title, columns) {
  const shown = columns.filter(([, scores]) => scores.errors);
  const metrics = METRICS.filter((name) => shown.some(([, scores]) => scores[name]));
  const rows = [
    [title, ...shown.map(([name]) => name)],
    ...metrics.map((name) => [`  ${name}`, ...shown.map(([, scores]) => cell(scores[name]))]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row
        .map((text, column) => text.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

const ofSuite = (grades, suite) => grades.filter((graded) => !suite || graded.suite === suite);

export function tables(grades, options) {
  const perSuite = Object.keys(SUITES)
    .filter((suite) => ofSuite(grades, suite).length)
    .map((suite) => {
      const own = ofSuite(grades, suite);
      const parts = SUITES[suite].faults
        ? FAMILIES.map((family) => [family, score(own, options, family)])
        : [...new Set(own.map(({ mockup }) => mockup))].sort().map((name) => [
            name,
            score(
              own.filter(({ mockup }) => mockup === name),
              options,
            ),
          ]);
      return table(suite.toUpperCase(), [['all', score(own, options)], ...parts]);
    });
  const total = (key) => grades.reduce((sum, graded) => sum + graded[key], 0);
  return [
    ...perSuite,
    table('OVERALL', [['all', score(grades, options)]]),
    `Brackets are 95% Wilson intervals. Selectors not matching exactly one element: ${total('badSelectors')}. Fixes refused: ${total('refusedFixes')}.`,
  ].join('\n\n');
}

/** The bars that were not met; one that this run did not measure is not met. */
export function shortfalls(grades, bars, options) {
  return bars.flatMap(({ label, suite, metric, limit, kind }) => {
    const value = score(ofSuite(grades, suite), options)[metric]?.value;
    if (value === undefined) return [`${label} not measured`];
    return (kind === 'min' ? value >= limit : value <= limit)
      ? []
      : [`${label} ${rounded(value)} ${kind === 'min' ? '<' : '>'} ${limit}`];
  });
}

export function summary(grades, options) {
  const scores = Object.entries(score(grades, options)).filter(([, metric]) => metric);
  return `cases=${grades.length} ${scores.map(([name, { value }]) => `${name}=${rounded(value)}`).join(' ')}`;
}
