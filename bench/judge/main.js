// The command line: generate the cases, run the tool on each, grade, report.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { closeBrowser } from './browser.js';
import { brokenFiles, buildCases, DEFAULT_SUITES, describe, plan, SUITES } from './cases.js';
import { grade } from './grade.js';
import { isMiss, METRICS, shortfalls, summary, tables } from './report.js';
import { serve } from './site.js';
import { runTool } from './tool.js';

const USAGE = `usage: npm run judge -- [--tool '<command>'] [--pages pages.json] [--seed N] [--cases N] [--suite NAME[,NAME]]
           [--fix] [--method websee] [--keep DIR] [--min top1=0.8,export.top5=0.9] [--max falseAlarms=0.02]
       npm run judge -- --serve <case id> [--pages pages.json]
suites:  ${Object.keys(SUITES).join(' ')}
metrics: ${METRICS.join(' ')}`;

const progress = (line) => console.error(line);

function demand(condition, problem) {
  if (!condition) throw new Error(`${problem}\n${USAGE}`);
}

function parseBars(kind, lists) {
  return lists
    .flatMap((list) => list.split(','))
    .map((text) => {
      const [, label, suite, metric, limit] = text.match(/^((?:([\w-]+)\.)?(\w+))=(\d*\.?\d+)$/) ?? [];
      demand(METRICS.includes(metric) && (!suite || Object.hasOwn(SUITES, suite)), `cannot read --${kind} ${text}`);
      return { kind, label, suite, metric, limit: Number(limit) };
    });
}

async function serveCase(pages, id) {
  const [, suite, seed, number] = id.match(/^([a-z-]+)-(\d+)-([1-9]\d*)$/) ?? [];
  demand(Object.hasOwn(SUITES, suite), `not a case id: ${id}`);
  const [testCase] = await buildCases([plan(pages, suite, Number(seed), Number(number))], progress);
  await closeBrowser();
  demand(testCase, `there is no case ${id}`);
  const { url } = await serve(testCase.subject.site, brokenFiles(testCase));
  console.log(JSON.stringify({ ...describe(testCase), mockupFile: testCase.mockupFile, url }, null, 2));
  progress('serving until interrupted');
}

function keep(folder, testCase, run, graded) {
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'case.json'), JSON.stringify({ ...describe(testCase), grade: graded }, null, 2));
  fs.copyFileSync(testCase.mockupFile, path.join(folder, `mockup${path.extname(testCase.mockup)}`));
  fs.writeFileSync(path.join(folder, 'tool.json'), run.stdout);
  if (run.stderr) fs.writeFileSync(path.join(folder, 'stderr.txt'), run.stderr);
}

async function judge(pages, options) {
  const suites = [...new Set(options.suite.split(','))];
  demand(
    suites.every((suite) => Object.hasOwn(SUITES, suite)),
    `unknown suite in ${options.suite}`,
  );
  demand(/^\d+$/.test(options.seed) && /^[1-9]\d*$/.test(options.cases), '--seed and --cases take whole numbers');
  const bars = [...parseBars('min', options.min), ...parseBars('max', options.max)];

  const plans = suites.flatMap((suite) =>
    Array.from({ length: Number(options.cases) }, (_, at) => plan(pages, suite, Number(options.seed), at + 1)),
  );
  const cases = await buildCases(plans, progress);
  await closeBrowser(); // the tool is timed with the machine to itself

  const runs = [];
  for (const testCase of cases) {
    const run = await runTool(options.tool, testCase, options);
    runs.push(run);
    progress(
      `[${runs.length}/${cases.length}] ${testCase.id} ${testCase.subject.site.page.name}: ${run.error ?? run.verdict}, ${run.seconds.toFixed(1)} s`,
    );
  }

  progress('grading');
  const grades = [];
  const missed = [];
  for (const [at, testCase] of cases.entries()) {
    const graded = await grade(testCase, runs[at], options);
    grades.push({ suite: testCase.suite, mockup: testCase.mockup, ...graded });
    if (!isMiss(graded, options)) continue;
    missed.push(testCase.id);
    if (options.keep) keep(path.join(options.keep, testCase.id), testCase, runs[at], graded);
  }
  await closeBrowser();

  const short = shortfalls(grades, bars, options);
  const outcome = short.length ? `FAIL (${short.join(', ')})` : bars.length ? 'PASS' : 'SCORES';
  console.log(
    `${tables(grades, options)}\nMissed: ${missed.join(' ') || 'none'}\n${outcome}: ${summary(grades, options)}`,
  );
  process.exitCode = short.length ? 1 : 0;
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130)); // lets exit handlers stop the tool

try {
  const { values: options } = parseArgs({
    options: {
      tool: { type: 'string', default: 'node dist/cli.js' },
      pages: { type: 'string' },
      seed: { type: 'string', default: '1' },
      cases: { type: 'string', default: '48' },
      suite: { type: 'string', default: DEFAULT_SUITES.join() },
      fix: { type: 'boolean', default: false },
      method: { type: 'string' },
      keep: { type: 'string' },
      min: { type: 'string', multiple: true, default: [] },
      max: { type: 'string', multiple: true, default: [] },
      serve: { type: 'string' },
      help: { type: 'boolean' },
    },
  });
  const pages = JSON.parse(fs.readFileSync(options.pages ?? new URL('pages.json', import.meta.url), 'utf8'));
  if (options.help) console.log(USAGE);
  else if (options.serve) await serveCase(pages, options.serve);
  else await judge(pages, options);
} catch (error) {
  await closeBrowser();
  console.error(`judge: ${error.message}`);
  process.exitCode = 2;
}
