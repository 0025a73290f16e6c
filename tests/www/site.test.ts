// The built site in a real browser, served from a sub-folder.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launchBrowser } from '../../js/node/launch.ts';
import { serveFolder } from '../../scripts/serve.ts';
import { DIST } from '../../scripts/shell.ts';
import { compare, FOLDER, save } from '../cli/harness.ts';
import { magentaModel } from '../glitch/models.ts';
import { framePng } from '../glitch/pictures.ts';
import { FILM, makeFilm } from './film.ts';

const SITE = `${await serveFolder(DIST)}www/`;
const BLOCK = { x: 160, y: 40, width: 80, height: 40 };
const DEMO_FAULTS = ['#popular', '#start', '#title', '.card'];
save('clean.png', await framePng(320, 160));
save('cut.png', (await framePng(320, 160)).subarray(0, 90));
save('<b>glitched.png', await framePng(320, 160, BLOCK));

const browser = await launchBrowser();
after(() => browser.close());
// With reduced motion the demo game starts paused, so every run checks the same frame.
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' });
page.setDefaultTimeout(240_000);
const mishaps: string[] = [];
page.on('pageerror', (error) => mishaps.push(error.message));
page.on(
  'request',
  (request) => request.url().startsWith(SITE) || /^(blob|data):/.test(request.url()) || mishaps.push(request.url()),
);
await page.goto(SITE);

const tool = page.locator('.tool:visible');
const sees = (text: string | RegExp) => tool.getByText(text).first().waitFor();
const press = (name: string) => tool.getByRole('button', { name, exact: true }).click();

async function open(name: string): Promise<void> {
  const link = page.getByRole('navigation').getByRole('link', { name });
  await link.press('Enter');
  await link.and(page.locator('[aria-current=page]')).waitFor();
}

/** Through the button, which waits for the task before to end. */
async function choose(input: string, ...names: string[]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.locator(`${input} + button`).click()]);
  await chooser.setFiles(names.map((name) => join(FOLDER, name)));
}

async function downloaded(button: string, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), press(button)]);
  await download.saveAs(join(FOLDER, name));
  return readFileSync(join(FOLDER, name));
}

test('two pictures are compared, and a bad one is named', async () => {
  await open('Pictures');
  await choose('#mockup-file', 'clean.png', '<b>glitched.png');
  await sees('The pictures differ in 1 region');
  await sees('80 × 40 at 160, 40');
  await sees('<b>glitched.png');
  await tool.getByRole('img', { name: 'Differences' }).waitFor();
  assert.deepEqual(JSON.parse(String(await downloaded('JSON', 'diff.json'))).regions, [{ ...BLOCK, pixels: 3200 }]);

  await choose('#page-file', 'cut.png');
  await sees(/cut\.png: The PNG file is truncated/);
  assert.equal(await tool.getByLabel('Verdict').count(), 0, 'no earlier verdict stays under a failure');

  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="160"><path fill="#8cf" d="M0 0h320v80H0"/><path fill="#4a8" d="M0 80h320v80H0"/></svg>';
  await choose('#page-file', save('same.svg', svg));
  await sees('The pictures match');
});

test('the page demo finds its faults, and its mockup holds for the real page', async () => {
  await open('Page demo');
  await press('Compare with the mockup');
  await sees('4 differences');
  assert.deepEqual((await tool.locator('.finding h3').allTextContents()).sort(), DEMO_FAULTS);
  assert.equal(await tool.getByText('Verified', { exact: true }).count(), 4);

  await downloaded('Download the mockup', 'fernway.png');
  const report = await compare(`${SITE}demo/`, 'fernway.png', '--report', 'report.html');
  assert.deepEqual(report.findings.map(({ selector }) => selector).sort(), DEMO_FAULTS);
  save('report.json', JSON.stringify(report));
});

test('exported reports open, and other files are refused', async () => {
  await open('Reports');
  await choose('#report-file', 'report.json');
  await sees('4 differences');
  await sees(/#title has font-weight/);

  const html = readFileSync(join(FOLDER, 'report.html'), 'utf8').replace(/<meta http-equiv.*?>/, '');
  await choose('#report-file', save('edited.html', `${html}<script>document.body.remove()</script>`));
  await tool.locator('iframe').contentFrame().getByRole('img', { name: 'Mockup' }).nth(3).waitFor();

  await choose('#report-file', save('damaged.json', '{ "findings": [{}] }'));
  await sees('damaged.json is damaged');
  await choose('#report-file', 'clean.png');
  await sees('clean.png is not a Pixelblame report');
});

test('the game demo shows a bug to the shipped model', async () => {
  await open('Game demo');
  const game = tool.locator('iframe').contentFrame();
  await game.getByLabel('Uninitialised buffer').check();
  await press('Check this frame');
  await tool.getByLabel('Verdict').waitFor();
  assert.equal(await tool.getByLabel('Verdict').getByRole('heading').textContent(), 'Glitched');
});

test('screenshots are checked, with a model of your own', async () => {
  await open('Glitches');
  await choose('#model-file', save('magenta.onnx', magentaModel()));
  await sees('Model: magenta.onnx');
  await choose('#game-files', 'clean.png', '<b>glitched.png', 'cut.png');
  await sees('1 of 2 glitched');
  await sees('1 part not checked');
  assert.deepEqual(await tool.locator('.frame h3').allTextContents(), ['<b>glitched.png', 'clean.png']);
});

test('one black frame in a video is one event, and its recording opens as a report', async () => {
  const film = await makeFilm(browser);
  await choose('#game-files', save('play.webm', film));
  await tool.getByRole('button', { name: 'JSON' }).waitFor();
  const { frames, events } = JSON.parse(String(await downloaded('JSON', 'recording.json')));
  assert.equal(frames, FILM.frames);
  assert.deepEqual(
    events.map(({ kind, start }) => [kind, Math.round(start * FILM.rate)]),
    [['flicker', FILM.black]],
  );

  await choose('#game-files', save('cut.webm', film.subarray(0, film.length / 2)));
  await sees(/cut\.webm (is damaged|has no frames)|(no frames|cannot be decoded) after/);
  await choose('#game-files', save('notes.mp4', 'not a video'));
  await sees('notes.mp4 holds no video');

  await open('Reports');
  await choose('#report-file', 'recording.json');
  await tool.getByLabel('Timeline').getByRole('link').press('Enter');
  await sees('The scene vanished for one frame');
});

test('nothing was thrown, and nothing was asked of another address', () => {
  assert.deepEqual(mishaps, []);
});
