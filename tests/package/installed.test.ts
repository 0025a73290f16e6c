// The packed package, installed outside the checkout, as its users have it.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { JSONReport, JSONReportSuite, JSONReportTest } from '@playwright/test/reporter';
import { ensureBrowser } from '../../scripts/browser.ts';
import { ROOT } from '../../scripts/shell.ts';
import { drawMockups, execute, FOLDER, type Run, save, serve } from '../cli/harness.ts';
import { magentaModel } from '../glitch/models.ts';
import { framePng } from '../glitch/pictures.ts';
import { WEBGL } from '../watch/games.ts';

const shop = (color: string) => `<!doctype html>
  <style>
    body { margin: 0; font: 16px/24px sans-serif }
    main { max-width: 600px; margin: auto; padding: 40px 0 900px }
    h1 { line-height: 40px; margin: 0 }
    #buy { width: 200px; padding: 12px; color: #fff; background: ${color} }
  </style>
  <main><h1>Walking boots</h1><p>Dry feet on every path.</p><div id="buy">Add to basket</div>
  <review-card><template shadowrootmode="open">
    <article style="width: 260px; margin-top: 20px; padding: 20px; background: #fde68a">Five stars, and no blisters</article>
  </template></review-card></main>`;
const [RIGHT, WRONG] = [shop('#2563eb'), shop('#16a34a')];

await ensureBrowser();
await drawMockups(800, { 'shop.png': RIGHT });
save('frame.png', await framePng(320, 160, { x: 160, y: 40, width: 80, height: 40 }));
save('magenta.onnx', magentaModel());
const { origin } = await serve({ '/right': RIGHT, '/wrong': WRONG, '/game': WEBGL });
process.env.BASE_URL = origin;

function succeeded({ status, stdout, stderr }: Run): string {
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const installed = (tool: string, args: string[], options = {}) =>
  execute(join(FOLDER, 'node_modules/.bin', tool), args, options);
/** At the checkout's version, which npm has in its cache. */
const pinned = (name: string): string =>
  `${name}@${JSON.parse(readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8')).version}`;

const testsOf = ({ specs, suites = [] }: Partial<JSONReportSuite>): [string, JSONReportTest][] => [
  ...(specs ?? []).map(({ title, tests }): [string, JSONReportTest] => [title, tests[0]]),
  ...suites.flatMap(testsOf),
];
const outcomes = (report: JSONReport) =>
  Object.fromEntries(testsOf(report).map(([title, { results }]) => [title, results[0]]));

// `npm test` has just built it.
const [packed] = JSON.parse(succeeded(await execute('npm', ['pack', ROOT, '--ignore-scripts', '--json'])));
cpSync(join(ROOT, 'tests/package/project'), FOLDER, { recursive: true });
cpSync(join(ROOT, 'examples/playwright'), join(FOLDER, 'example'), { recursive: true });
save('package.json', '{ "private": true }');
const wanted = [`./${packed.filename}`, ...['@playwright/test', 'playwright-core', '@types/node'].map(pinned)];
succeeded(await execute('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...wanted]));

test('the tarball has no sources, so nothing can have been built from them', () => {
  const contents = readdirSync(join(FOLDER, 'node_modules/pixelblame')).sort();
  assert.deepEqual(contents, ['LICENSE', 'README.md', 'dist', 'docs', 'models', 'package.json']);
});

test('the command compares a page and checks a frame', async () => {
  const compared = await installed('pixelblame', ['compare', `${origin}/wrong`, 'shop.png', '--json']);
  assert.deepEqual([compared.status, JSON.parse(compared.stdout).suspects[0].selector], [1, '#buy']);
  const checked = await installed('pixelblame', ['glitch', 'frame.png', '--json']);
  // With the shipped model. What it should make of a frame is for tests/glitch to say.
  const [{ glitch, score }] = JSON.parse(checked.stdout).frames;
  assert.deepEqual([checked.status, glitch], score >= 0.5 ? [1, true] : [0, false]);
});

test('the API has types, and runs', async () => {
  succeeded(await execute(join(ROOT, 'node_modules/.bin/tsc'), []));
  const answers = JSON.parse(succeeded(await execute(process.execPath, ['out/api.mjs'])));
  assert.deepEqual(answers, ['#buy', true, 'match', 'bad-picture']);
});

test('the matchers name the suspects, and attach the report', async () => {
  const report: JSONReport = JSON.parse((await installed('playwright', ['test', '--reporter=json'])).stdout);
  assert.deepEqual(report.errors, []);
  const results = outcomes(report);
  for (const [title, { errors }] of Object.entries(results)) {
    assert.equal(errors.length, title.startsWith('fails') ? 1 : 0, `${title}: ${JSON.stringify(errors)}`);
  }

  const wrong = results['fails: a wrong page'];
  assert.match(wrong.errors[0].message, /does not match shop\.png.*Suspects +#buy.*#2563eb } +verified/s);
  const attached = (result, name: string) => result.attachments.find((file) => file.name === name);
  assert.match(readFileSync(attached(wrong, 'shop-report.html').path, 'utf8'), /<code>#buy<.*<img src="data:/s);
  assert.ok(existsSync(attached(wrong, 'shop-findings.png').path));
  assert.deepEqual(
    results['passes: a right page, and a wrong one whose fault is masked'].annotations.map(
      ({ description }) => description,
    ),
    ['#buy: excluded'],
  );
  assert.match(
    results['fails: a mockup that is not there, even under not'].errors[0].message,
    /absent\.png: there is no/,
  );

  const [game, frame] = [results['fails: a game that loses its context in play'], results['fails: a glitched frame']];
  assert.ok(game.annotations.some(({ type }) => type === 'clean at first'));
  assert.match(game.errors[0].message, /locator\('canvas'\) has glitches.*Context lost.*Likely cause/s);
  const recording = game.attachments.findLast(({ name }) => name === 'glitches-report.html');
  assert.match(readFileSync(recording.path, 'utf8'), /Context lost/);
  assert.match(frame.errors[0].message, /The frame has glitches.*\d+×\d+ at \d+,\d+/s);
  assert.ok(existsSync(attached(frame, 'glitches-heat-map.png').path));
});

test("the example's shards merge into one report", async () => {
  const cwd = join(FOLDER, 'example');
  mkdirSync(join(cwd, 'designs'));
  for (const page of ['right', 'wrong']) cpSync(join(FOLDER, 'shop.png'), join(cwd, 'designs', `${page}.800.png`));
  for (const shard of [1, 2]) {
    const env = { CI: '1', PLAYWRIGHT_BLOB_OUTPUT_FILE: join(cwd, 'all-blobs', `${shard}.zip`) };
    await installed('playwright', ['test', `--shard=${shard}/2`, '--timeout=0'], { cwd, env });
  }
  const merged = await installed('playwright', ['merge-reports', '--reporter=json', 'all-blobs'], { cwd });
  const results = outcomes(JSON.parse(succeeded(merged)));
  assert.deepEqual([results['right at 800 px'].status, results['wrong at 800 px'].status], ['passed', 'failed']);
  const html = results['wrong at 800 px'].attachments.find(({ name }) => name.endsWith('report.html'));
  assert.match(readFileSync(html.path, 'utf8'), /<code>#buy</);
});
