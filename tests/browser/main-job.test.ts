import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import type { Page, Target } from 'puppeteer-core';
import { EXTENSION } from '../../scripts/extension.ts';
import { openDevTools } from './devtools.ts';
import { drawn, until } from './harness.ts';
import { backgroundOf, condition, hasOwnElements, mockup, shop, useBrowser, WIDTH, WRONG_BUTTON } from './pages.ts';

const { open, chromium } = useBrowser({ 'shop.png': shop() });
const GLITCH_FILES = /inference_bg\.wasm|glitch\.onnx/;
const [RIGHT, WRONG] = ['rgb(36, 86, 214)', 'rgb(214, 47, 36)'];

async function liesOn(page: Page, drawing: string, selector: string): Promise<boolean> {
  const [box] = await drawn(page, drawing);
  const element = await page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  return (['x', 'y', 'width', 'height'] as const).every((side) => box && Math.abs(box[side] - element[side]) <= 1);
}

for (const policy of ['', "script-src 'self'"]) {
  test(`ranks, highlights and selects the planted element${policy && ` under ${policy}`}`, async (t) => {
    const headers = { 'content-type': 'text/html', 'content-security-policy': policy };
    const { page, panel } = await open(t, {
      '/': (response: ServerResponse) => response.writeHead(200, headers).end(shop(WRONG_BUTTON)),
    });
    await page.evaluate(() => scrollTo(0, 123));
    const found = await condition(page);
    assert.ok((await page.evaluate(() => innerWidth)) < WIDTH, 'the panel narrows the page');

    await panel.upload(mockup('shop.png'));
    const report = await panel.report();
    assert.equal(report.viewport.width, WIDTH);
    assert.equal(report.findings.length, 1);
    assert.equal(report.suspects[0]?.selector, '#buy');
    assert.deepEqual(await condition(page), found);
    await panel.find('.finding img[alt=Mockup]');
    await panel.find('.finding img[alt=Page]');

    await (await panel.find('.suspect')).click();
    // The hover highlights it where it is, and only then does the click scroll to it.
    await page.waitForFunction("document.querySelector('#buy').getBoundingClientRect().bottom < innerHeight");
    await until(() => liesOn(page, '.highlight', '#buy'));
    assert.ok(await liesOn(page, '.outline', '#buy'), 'the outline follows its element to the narrower layout');

    const devtools = await openDevTools(page);
    await (await devtools.showPanel()).click('.suspect');
    assert.equal(await until(async () => (await devtools.selectedId()) === 'buy'), true);
    const sidebar = await devtools.showSidebar();
    await sidebar.find('.selected img[alt=Mockup]');
    assert.equal(await sidebar.text('.finding h3'), '#buy');

    // An open DevTools paints the page's size onto it after a resize.
    const docked = await devtools.showPanel();
    await docked.run('Compare again');
    assert.deepEqual(await docked.texts('.finding h3'), ['#buy']);
  });
}

test('a right page matches, and nothing is drawn on it', async (t) => {
  const { page, panel } = await open(t, { '/': shop() });
  await panel.upload(mockup('shop.png'));
  assert.equal(await panel.text('.verdict h2'), 'The page matches');
  assert.equal(await hasOwnElements(page), false);
});

test('a fix is tried, previewed and undone, and no preview outlives the panel', async (t) => {
  const { page, panel } = await open(t, { '/': shop(WRONG_BUTTON) });
  const found = await condition(page);
  await panel.upload(mockup('shop.png'));
  await panel.run('Try fixes');
  assert.equal(await panel.text('.fix .tag'), 'Verified');
  assert.deepEqual(await condition(page), found);
  assert.equal(await backgroundOf(page, '#buy'), WRONG);
  assert.match(
    (await panel.copied('Copy as CSS'))['text/plain'] ?? '',
    /verified \*\/\n#buy \{\n {2}background-color: #2456d6;/,
  );

  const shows = (color: string): Promise<boolean> => until(async () => (await backgroundOf(page, '#buy')) === color);
  await panel.press('Preview');
  await shows(RIGHT);
  await panel.press('Undo');
  await shows(WRONG);
  assert.deepEqual(await condition(page), found);

  await panel.press('Preview');
  await shows(RIGHT);
  await panel.close();
  await shows(WRONG);
  await until(async () => !(await hasOwnElements(page)));
});

test('comparing starts no worker that loads the glitch module or its model', async (t) => {
  const { panel } = await open(t, { '/': shop() });
  await panel.upload(mockup('shop.png'));
  await panel.press('Game');
  const session = await chromium().browser.target().createCDPSession();
  t.after(() => session.detach());
  const running = await until(async () => {
    const { targetInfos } = await session.send('Target.getTargets');
    const workers = targetInfos.filter(({ type, url }) => type === 'worker' && url).map(({ url }) => basename(url));
    return workers.length > 0 ? [...new Set(workers)] : undefined;
  });
  assert.deepEqual(running, ['engine-worker.js']);
  assert.doesNotMatch(readFileSync(join(EXTENSION, 'engine-worker.js'), 'utf8'), GLITCH_FILES);
});

test('no part of the extension makes a network request, or fetches the glitch files, to compare', async (t) => {
  const served: string[] = [];
  const { page, panel, origin } = await open(t, { '/': shop(WRONG_BUTTON) });
  page.on('request', (request) => served.push(request.url()));
  const isPart = (target: Target): boolean => /^chrome-extension:.*\/(background\.js|\w+\.html)/.test(target.url());
  // An earlier test's panel may still be closing.
  const parts = await until(async () => {
    const parts = chromium().browser.targets().filter(isPart);
    const names = parts.map((part) => new URL(part.url()).pathname).sort();
    return names.join() === '/background.js,/offscreen.html,/panel.html' ? parts : undefined;
  });
  const requested: string[] = [];
  for (const part of parts) {
    const session = await part.createCDPSession();
    t.after(() => session.detach().catch(() => undefined));
    session.on('Network.requestWillBeSent', ({ request }) => requested.push(request.url));
    await session.send('Network.enable');
  }

  await panel.upload(mockup('shop.png'));
  await panel.run('Try fixes');
  await panel.download('Export', 'HTML');
  assert.ok(
    requested.some((url) => url.endsWith('/engine-worker.js')),
    'requests are seen',
  );
  assert.deepEqual(
    [...requested, ...served].filter((url) => !/^(chrome-extension|data|blob):/.test(url)),
    [],
  );
  assert.doesNotMatch(requested.filter((url) => url.startsWith('chrome-extension:')).join(), GLITCH_FILES);
  // Its workers are under the same policy, which the browser enforces.
  const fetched = await panel.view.evaluate(
    (url) =>
      fetch(url, { mode: 'no-cors' }).then(
        () => true,
        () => false,
      ),
    origin,
  );
  assert.equal(fetched, false);
});
