import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { CDPSession, Page, Target } from 'puppeteer-core';
import { started } from '../../scripts/extension-browser.ts';
import { serve } from '../cli/harness.ts';
import { file, launch, openPanel, until } from './harness.ts';
import {
  condition,
  ENDLESS,
  hasOwnElements,
  html,
  midCapture,
  mockup,
  returnsTo,
  rows,
  shop,
  useBrowser,
  WRONG_BUTTON,
} from './pages.ts';
import { PATIENCE_MS } from './panel.ts';

const TALL = html('', rows(8) + ENDLESS);
const { open, chromium } = useBrowser({ 'shop.png': shop(), 'tall.png': html('', rows(8)) });
const ALERT = '.compare [role=alert]';
const widthOf = (page: Page): Promise<number> => page.evaluate(() => outerWidth);

async function offscreenSession(): Promise<CDPSession> {
  return (
    await chromium().browser.waitForTarget((target) => target.url().endsWith('/offscreen.html'))
  ).createCDPSession();
}

test('fault 5: a file that is no picture is refused, and the last result is kept', async (t) => {
  const { page, panel } = await open(t, { '/': shop(WRONG_BUTTON) });
  await panel.upload(mockup('shop.png'));
  const found = await condition(page);
  const png = readFileSync(mockup('shop.png'));
  const refusals: [string, string | Uint8Array, RegExp][] = [
    ['notes.png', 'Remember the milk.', /not a PNG.*Export it/],
    ['empty.png', '', /empty/],
    ['cut.png', png.subarray(0, png.length / 2), /truncated/],
    ['cut.svg', '<svg xmlns="http://www.w3.org/2000/svg"><rect', /SVG file is truncated/],
    ['huge.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="90000" height="90000"/>', /too large/],
    ['other.json', '{"name": "something else"}', /no Pixelblame mockups/],
  ];
  for (const [name, content, cause] of refusals) {
    await panel.upload(file(name, content));
    assert.match(await panel.text(ALERT), cause);
    assert.deepEqual(await panel.texts('.mockup h2, .finding h3'), ['shop.png', '#buy']);
  }
  assert.deepEqual(await condition(page), found);
});

test("the browser's own pages are named as out of reach", async (t) => {
  const page = await chromium().browser.newPage();
  t.after(() => page.close());
  await page.goto('chrome://version');
  assert.match(await (await openPanel(chromium(), page)).text(ALERT), /keeps extensions out.*ordinary page/);
});

test('a local file can be compared', async (t) => {
  const page = await chromium().browser.newPage();
  t.after(() => page.close());
  await page.goto(pathToFileURL(file('local.html', shop())).href);
  const panel = await openPanel(chromium(), page);
  await panel.upload(mockup('shop.png'));
  assert.equal((await panel.report()).verdict, 'match');
});

test('without access to local files, the setting is explained', async (t) => {
  const own = await launch();
  t.after(() => own.browser.close());
  const page = await own.browser.newPage();
  await page.goto('chrome://extensions');
  const earlier = new Set(own.browser.targets());
  await page.evaluate(`chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }).then(() =>
    chrome.developerPrivate.updateExtensionConfiguration({ extensionId: '${own.extension.id}', fileAccess: false }))`);
  const isRestarted = (target: Target): boolean => !earlier.has(target) && target.type() === 'service_worker';
  await started(await own.browser.waitForTarget(isRestarted, { timeout: PATIENCE_MS }));
  await page.goto(pathToFileURL(file('local.html', shop())).href);
  assert.match(await (await openPanel(own, page)).text(ALERT), /Allow access to file URLs/);
});

test('an unreachable address is named', async (t) => {
  const server = await serve({});
  await server.close();
  const page = await chromium().browser.newPage();
  t.after(() => page.close());
  await assert.rejects(page.goto(server.origin), /CONNECTION_REFUSED/);
  await page.waitForSelector('#main-frame-error');
  assert.match(await (await openPanel(chromium(), page)).text(ALERT), /did not load.*server is running/);
});

test('lapsed access asks for a click, after which the waiting mockup is compared', async (t) => {
  const { page, panel } = await open(t, { '/': shop() });
  const elsewhere = await serve({ '/': shop(WRONG_BUTTON) });
  t.after(elsewhere.close);
  await page.goto(elsewhere.origin);
  assert.match(await panel.text(ALERT), /Click the Pixelblame icon/);
  await panel.upload(mockup('shop.png'));
  assert.match(await panel.text(ALERT), /Click the Pixelblame icon/);
  await panel.finish(() => chromium().extension.triggerAction(page));
  assert.equal((await panel.report()).suspects[0]?.selector, '#buy');
});

test('navigating mid-run is named, and the window is put back', async (t) => {
  const { page, panel, origin } = await open(t, { '/': TALL, '/next': shop() });
  const width = await widthOf(page);
  await panel.finish(async () => {
    await panel.choose(mockup('tall.png'));
    await midCapture(page);
    await page.goto(`${origin}/next`);
  });
  assert.match(await panel.text(ALERT), /navigated away/);
  await page.waitForFunction((width) => outerWidth === width, {}, width);
  assert.equal(await hasOwnElements(page), false);
});

test('cancelling leaves the page as it was, and keeps the mockup', async (t) => {
  const { page, panel } = await open(t, { '/': TALL });
  await page.evaluate(() => scrollTo(0, 777));
  const found = await condition(page);
  await panel.choose(mockup('tall.png'));
  await page.waitForSelector('pixelblame-marker');
  await panel.run('Cancel');
  assert.deepEqual(await condition(page), found);
  assert.equal(await hasOwnElements(page), false);
  assert.deepEqual(await panel.texts(`${ALERT}, .verdict, .mockup h2`), ['tall.png']);
});

test('switching tabs mid-capture ends the run with no report', async (t) => {
  const other = await open(t, { '/': shop() });
  const { page, panel } = await open(t, { '/': TALL });
  const found = await condition(page);
  await panel.finish(async () => {
    await panel.choose(mockup('tall.png'));
    await midCapture(page);
    await other.page.bringToFront();
  });
  await page.bringToFront();
  assert.match(await panel.text(ALERT), /left the front/);
  assert.deepEqual(await panel.texts('.verdict'), []);
  await returnsTo(page, found);
});

test('closing the tab or the panel mid-run puts the window back', async (t) => {
  const stayer = await open(t, { '/': shop() });
  const width = await widthOf(stayer.page);
  for (const closed of ['panel', 'page'] as const) {
    const visit = await open(t, { '/': TALL });
    await visit.panel.choose(mockup('tall.png'));
    await midCapture(visit.page);
    assert.notEqual(await widthOf(visit.page), width);
    await visit[closed].close();
    if (closed === 'panel') await until(async () => !(await hasOwnElements(visit.page)));
    await stayer.page.bringToFront();
    await until(async () => (await widthOf(stayer.page)) === width);
  }
});

test('a trap in the engine leaves a clean page, and the next run works', async (t) => {
  const { page, panel } = await open(t, { '/': shop(WRONG_BUTTON) + ENDLESS });
  const found = await condition(page);
  const offscreen = await offscreenSession();
  t.after(() => offscreen.detach());
  await panel.finish(async () => {
    await panel.choose(mockup('shop.png'));
    await midCapture(page);
    const workers: CDPSession[] = [];
    offscreen.on('sessionattached', (worker) => workers.push(worker));
    await offscreen.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: true });
    const expression = "queueMicrotask(() => { throw new WebAssembly.RuntimeError('unreachable') })";
    await Promise.allSettled(workers.map((worker) => worker.send('Runtime.evaluate', { expression })));
  });
  assert.match(await panel.text(ALERT), /unreachable.*nothing is lost/);
  assert.deepEqual(await condition(page), found);
  await page.$eval('#endless', (filler) => filler.remove());
  await panel.run('Compare');
  assert.equal((await panel.report()).suspects[0]?.selector, '#buy');
});

test('losing the offscreen document cleans the page, and the panel comes back with the mockup', async (t) => {
  const { page, panel } = await open(t, { '/': shop(WRONG_BUTTON) });
  await panel.upload(mockup('shop.png'));
  await page.waitForSelector('pixelblame-outlines');
  await panel.view.evaluate(() => chrome.offscreen.closeDocument());
  await until(async () => !(await hasOwnElements(page)));
  await panel.find('.compare ::-p-text(Ready to compare)');
  await panel.run('Compare');
  assert.equal((await panel.report()).suspects[0]?.selector, '#buy');
});

test('losing the offscreen document mid-run puts the window back', async (t) => {
  const { page, panel } = await open(t, { '/': TALL });
  const found = await condition(page);
  await panel.choose(mockup('tall.png'));
  await midCapture(page);
  assert.notDeepEqual(await condition(page), found);
  await panel.view.evaluate(() => chrome.offscreen.closeDocument());
  await returnsTo(page, found);
  await panel.find('.compare ::-p-text(Ready to compare)');
});

test('a full store is named, and the comparison still runs', async (t) => {
  const { panel } = await open(t, { '/': shop(WRONG_BUTTON) });
  const offscreen = await offscreenSession();
  // The browser sets this extension no quota, so the refusal of a full disk is put where it would come from.
  const expression = `globalThis.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }`;
  await offscreen.send('Runtime.evaluate', { expression });
  t.after(() => offscreen.send('Runtime.evaluate', { expression: 'IDBObjectStore.prototype.put = put' }));
  await panel.upload(mockup('shop.png'));
  assert.match(await panel.text('.remark'), /could not be saved.*Free some disk space/);
  assert.deepEqual(await panel.texts('.finding h3'), ['#buy']);
});

test('a bad setting is named, and leaves the panel usable', async (t) => {
  const { panel } = await open(t, { '/': shop() });
  await panel.press('Settings');
  await panel.fill('Only this element', '#nowhere');
  await panel.upload(mockup('shop.png'));
  assert.match(await panel.text(ALERT), /#nowhere/);
  await panel.fill('Only this element', '');
  await panel.run('Compare');
  assert.equal((await panel.report()).verdict, 'match');
});
