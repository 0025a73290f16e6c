// The Game view's capture and controls, with a model that calls magenta a fault and nothing else.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import type { Page } from 'puppeteer-core';
import { drawn, file, launch, until } from '../browser/harness.ts';
import { serve } from '../cli/harness.ts';
import { canvas, everyKindOfCanvas, framedGame, pageWith, plainCanvas } from './canvases.ts';
import { type GamePanel, openGame } from './game-panel.ts';
import { magentaModel } from './models.ts';
import { framePng } from './pictures.ts';

/** WebGPU without a GPU. */
const SOFTWARE_GPU = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
];
const GREEN_AND_BLUE = ['0,255,0', '0,0,255'];
const WHOLE = { size: '320×180', colors: GREEN_AND_BLUE };

const dot = await framePng(4, 4);
const elsewhere = await serve({
  '/dot.png': (response) => response.end(dot),
  '/frame/true': framedGame(true),
  '/frame/false': framedGame(false),
});
const pages: Record<string, string> = { '/start': pageWith('') };
const site = await serve(pages);
const chromium = await launch(...SOFTWARE_GPU);
let page: Page;
let game: GamePanel;

async function show(html: string): Promise<void> {
  pages['/'] = html;
  await page.goto(site.origin);
  await page.evaluate('Promise.all(window.drawn ?? [])');
}

async function check(body: string): Promise<string> {
  await show(pageWith(body));
  await game.run('Check');
  return game.headline();
}

const pageState = () => page.evaluate(() => `${scrollX},${scrollY} ${document.documentElement.outerHTML}`);

before(async () => {
  ({ page, game } = await openGame(chromium, `${site.origin}/start`));
  const panel = game.panel.view as Page;
  assert.equal(panel.workers().length, 0, 'nothing is loaded before its first use');
  await game.panel.press('Game settings');
  await game.upload('#model-file', file('magenta.onnx', magentaModel()));
  assert.equal(panel.workers().length, 1, 'the model runs in a worker');
});
after(() => Promise.all([chromium.browser.close(), site.close(), elsewhere.close()]));

test('faults 28, 29, 30: reads exactly the pixels of every kind of canvas, and leaves the page as it was', async () => {
  const kinds = everyKindOfCanvas(false, elsewhere.origin);
  await show(pageWith(Object.values(kinds).join('')));
  await page.evaluate(() => scrollTo(0, 123));
  const found = await pageState();
  await game.run('Check');
  assert.deepEqual([await game.headline(), await game.unchecked()], ['All 8 clean', []]);
  assert.deepEqual(
    (await game.cards()).map(({ name }) => name),
    Object.keys(kinds),
  );
  assert.deepEqual(await game.pictures(), Array(8).fill(WHOLE));
  await until(async () => (await pageState()) === found);
});

test('faults 28, 29, 30: finds a fault on every kind of canvas', async () => {
  assert.equal(await check(Object.values(everyKindOfCanvas(true, elsewhere.origin)).join('')), '8 of 8 glitched');
});

test('finds canvases in frames of the same origin and in closed shadow roots, without their letterbox', async () => {
  pages['/inner'] = framedGame(false);
  const boxed = plainCanvas(
    'boxed',
    false,
    'width="320" height="180" style="height: 260px; width: 320px; object-fit: contain"',
  );
  const enclosed = `<div></div>${plainCanvas('enclosed', false)}
    <script>document.querySelector('div').attachShadow({ mode: 'closed' }).append(enclosed)</script>`;
  assert.equal(
    await check(`${boxed}${enclosed}<iframe src="/inner" width="400" height="200"></iframe>`),
    'All 3 clean',
  );
  assert.deepEqual(await game.pictures(), Array(3).fill(WHOLE));
});

test('reads a game that fills the window under a strict content security policy', async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'">`;
  const style = { position: 'fixed', inset: 0, width: '100%', height: '100%', imageRendering: 'pixelated' };
  const fill = `Object.assign(inner.style, ${JSON.stringify(style)})`;
  await show(`<!doctype html>${policy}${plainCanvas('inner', false)}<script>${fill}</script>`);
  await game.run('Check');
  assert.deepEqual([await game.headline(), await game.unchecked()], ['Clean', []]);
  assert.deepEqual((await game.pictures())[0]?.colors, GREEN_AND_BLUE);
});

test('calls a canvas that shows nothing unchecked, and neither clean nor glitched', async () => {
  const flat = canvas('flat', '', 'width="320" height="180" style="background: #f0f"');
  assert.equal(await check(flat), 'Nothing was checked');
  assert.match((await game.unchecked()).join(), /^canvas#flat: It is one flat colour/);
});

test('names what is out of view, covered or too small beside the verdict', async () => {
  const banner = '<p id="banner" style="position: absolute; top: 0; width: 320px; height: 90px; background: #fff"></p>';
  const body = [
    plainCanvas('covered', false),
    banner,
    plainCanvas('wide', false, 'width="1600" height="180"'),
    plainCanvas('meter', true, 'width="80" height="80"'),
    plainCanvas('hidden', true, 'style="visibility: hidden"'),
  ];
  assert.equal(await check(body.join('')), 'All 2 clean');
  assert.match(
    (await game.unchecked()).join('\n'),
    /^canvas#wide: \d\d% of it is out of view.*\ncanvas#covered: About 50% of it is behind p#banner\.\ncanvas#meter: Smaller.*$/,
  );
});

test('says so when there is no canvas', async () => {
  assert.equal(await check('<p>No game here</p>'), 'No canvas found');
});

test('checks a dragged area, and keeps to it until told otherwise', async () => {
  await show(pageWith(plainCanvas('first', false) + plainCanvas('second', true)));
  await game.finish(async () => {
    await game.panel.press('Pick');
    await page.waitForSelector('pixelblame-picker');
    await page.mouse.move(100, 50);
    await page.mouse.down();
    await page.mouse.move(300, 170);
    await page.mouse.up();
  });
  const area = [{ size: '200×120', colors: GREEN_AND_BLUE }];
  assert.deepEqual(await game.pictures(), area);
  await game.run('Check');
  assert.deepEqual(await game.pictures(), area);
  await game.run('Check all canvases');
  assert.equal(await game.headline(), '1 of 2 glitched');
});

test('takes the picker off the page on Cancel', async () => {
  await game.panel.press('Pick');
  await page.waitForSelector('pixelblame-picker');
  await game.run('Cancel');
  await until(async () => !(await page.$('pixelblame-picker')));
});

test('checks dropped screenshots, draws their heat maps, and names one that is no picture', async () => {
  const glitched = await framePng(320, 180, { x: 130, y: 60, width: 60, height: 60 });
  const files = [file('clean.png', await framePng(320, 180)), file('<b>.png', 'text'), file('bad.png', glitched)];
  await game.drop(files);
  assert.deepEqual(await game.cards(), [
    { name: 'bad.png', tag: 'Glitch', causes: 3 },
    { name: 'clean.png', tag: 'Clean', causes: 0 },
  ]);
  assert.match((await game.unchecked()).join(), /^<b>\.png: /);
  const isUntinted = async () => (await game.pictures())[0]?.colors.includes('255,0,255');
  assert.equal(await isUntinted(), false);
  await game.panel.press('Heat map');
  await until(isUntinted);
});

test("keeps a comparison's outlines out of the frame, and puts them back", async () => {
  await show(pageWith(plainCanvas('game', true)));
  const mockup = file('mockup.png', await page.screenshot());
  await show(pageWith(plainCanvas('game', false)));
  await game.panel.press('Compare', '.tab-bar');
  await game.panel.upload(mockup);
  await until(async () => (await drawn(page, '.outline')).length);
  const outlined = await pageState();
  await game.panel.press('Game');
  await game.run('Check');
  assert.deepEqual(await game.pictures(), [WHOLE]);
  await until(async () => (await pageState()) === outlined);
});

test('refuses a wrong model with the shapes expected, and keeps the earlier one in other tabs', async () => {
  await game.upload('#model-file', file('grey.onnx', magentaModel({ shape: [1, 1, 64, 128] })));
  assert.match(await game.panel.text('.game [role=alert]'), /takes frame \[1,1,64,128\].*frame \[1,3,H,W\]/);

  pages['/other'] = pageWith(plainCanvas('other', true));
  const other = await openGame(chromium, `${site.origin}/other`);
  await other.game.run('Check');
  // Only a model without kinds gives this tag.
  assert.deepEqual(await other.game.cards(), [{ name: 'canvas#other', tag: 'Glitch', causes: 3 }]);
  await other.game.panel.press('Game settings');
  assert.equal(await other.game.panel.text('[aria-label=Model] h2'), 'Model: magenta.onnx');
  await other.game.run('Use the shipped model');
  await other.game.panel.find('[aria-label=Model] ::-p-text(the shipped one)');
});
