import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import type { Page } from 'puppeteer-core';
import sharp from 'sharp';
import { FOLDER, serve } from '../cli/harness.ts';
import { drawn, file, launch, until, visit } from './harness.ts';
import { condition, hasOwnElements, html, mockup, returnsTo, shop, useBrowser, WIDTH, WRONG_BUTTON } from './pages.ts';
import type { Panel } from './panel.ts';

const MARKUP = '<img src=x onerror=alert(1)> **bold** [link](x) `tick`';
const marked = (color: string): string =>
  html(
    `div { height: 760px } p { width: 700px; padding: 20px 0; background-color: ${color} }`,
    `<p class="&lt;img&gt;">${MARKUP.replaceAll('<', '&lt;')}</p><div></div>`,
  );

const { open } = useBrowser({ 'shop.png': shop(), 'marked.png': marked('#cde') });
const WRONG_LOOK = '#look { background-color: #1f8a3b }';

const selectors = (panel: Panel): Promise<string[]> => panel.texts('[aria-label=Findings] > ol h3');

/** What a bundler does for a saved stylesheet. */
const hotReload = (page: Page, from: string, to: string): Promise<void> =>
  page.$eval('#own', (sheet, from, to) => sheet.replaceChildren(sheet.textContent.replace(from, to)), from, to);

/** A PNG of 12 MB with the same pixels: decoders ignore what follows the last chunk. */
const padded = (png: Buffer): Buffer => Buffer.concat([png, Buffer.alloc(12 << 20, 1)]);

test('fault 27: a 12 MB mockup and its regions outlast a reload, a hot reload and a restart of the browser', async (t) => {
  const server = await serve({ '/': shop(WRONG_BUTTON + WRONG_LOOK) });
  t.after(server.close);
  const profile = `--user-data-dir=${mkdtempSync(join(FOLDER, 'profile-'))}`;
  for (const restarted of [false, true]) {
    const chromium = await launch(profile);
    try {
      const { page, panel } = await visit(chromium, server.origin);
      if (restarted) await panel.run('Compare');
      else {
        await panel.press('Settings');
        await panel.fill('Selector, XPath or rectangle', '#look');
        await panel.press('Add');
        await panel.upload(file('big.png', padded(readFileSync(mockup('shop.png')))));
        await panel.finish(() => page.reload());
        await panel.finish(() => hotReload(page, '#1f8a3b', '#7a1fa2'));
      }
      assert.deepEqual(await selectors(panel), ['#buy']);
      assert.match(await panel.text('.compare .unchecked'), /#look excluded/);
      assert.equal(await panel.text('.mockup h2'), 'big.png');
    } finally {
      await chromium.browser.close();
    }
  }
});

test('a hot reload and a reload compare again, and say what is fixed, new and still wrong', async (t) => {
  let faults = WRONG_BUTTON + WRONG_LOOK;
  const { page, panel } = await open(t, {
    '/': (response: ServerResponse) => response.writeHead(200, { 'content-type': 'text/html' }).end(shop(faults)),
  });
  await panel.upload(mockup('shop.png'));
  await panel.finish(() => hotReload(page, '#look', '#choose'));
  assert.match(await panel.text('.changes'), /1 fixed, 1 new, 1 still wrong.*#look/);
  assert.deepEqual(await panel.texts('.finding:has(.tag.bad) h3'), ['#choose']);
  faults = '';
  await panel.finish(() => page.reload());
  assert.match(await panel.text('.verdict'), /matches.*2 fixed, 0 new, 0 still wrong/);
});

test('a hot reload of markup alone compares again', async (t) => {
  const { page, panel } = await open(t, { '/': shop().replace('id="buy"', 'id="buy" style="background: red"') });
  await panel.upload(mockup('shop.png'));
  await panel.finish(() => page.$eval('#buy', (button) => button.removeAttribute('style')));
  assert.match(await panel.text('.verdict'), /matches.*1 fixed, 0 new/);
});

test('an accepted finding stays quiet until it changes', async (t) => {
  const { page, panel } = await open(t, { '/': shop(WRONG_BUTTON) });
  await panel.upload(mockup('shop.png'));
  await panel.press('Accept');
  await until(async () => !(await hasOwnElements(page)));
  await panel.run('Compare again');
  assert.deepEqual(await selectors(panel), []);
  assert.equal(await panel.text('[aria-label=Findings] summary'), 'Accepted (1)');
  await panel.finish(() => hotReload(page, '#d62f24', '#7a1fa2'));
  assert.deepEqual(await selectors(panel), ['#buy']);
});

test('exported mockups come back with their settings', async (t) => {
  const { panel } = await open(t, { '/': shop(WRONG_BUTTON + WRONG_LOOK) });
  await panel.press('Settings');
  await panel.fill('Selector, XPath or rectangle', '//*[@id="buy"]');
  await panel.press('Add');
  await panel.upload(mockup('shop.png'));
  const exported = readFileSync(await panel.download('Mockups', 'Export saved mockups'));
  await panel.press('Remove region');
  await panel.press('Mockups');
  await panel.run('Remove this mockup');
  await panel.find('.drop-zone');
  await panel.upload(file('saved.json', exported));
  await panel.run('Compare');
  assert.deepEqual(await selectors(panel), ['#look']);
});

test('regions are picked and drawn on the page', async (t) => {
  const { page, panel } = await open(t, { '/': shop(WRONG_BUTTON + WRONG_LOOK) });
  const found = await condition(page);
  await panel.upload(mockup('shop.png'));
  await panel.press('Settings');
  async function mark(selector: string, margin: number): Promise<void> {
    await panel.press('Mark on page');
    await page.waitForSelector('pixelblame-picker');
    const { left, top, right, bottom } = await page.$eval(selector, (element) => {
      element.scrollIntoView({ block: 'center' });
      return element.getBoundingClientRect().toJSON();
    });
    await page.mouse.move(left - margin, top - margin);
    await page.mouse.down();
    if (margin > 0) await page.mouse.move(right + margin, bottom + margin);
    await page.mouse.up();
  }
  await panel.finish(() => mark('#look', -5));
  assert.deepEqual(await selectors(panel), ['#buy']);
  await panel.finish(() => mark('#buy', 5));
  assert.deepEqual(await selectors(panel), []);
  assert.match((await panel.texts('.regions code')).join(), /^#look,194 × 58 at/);
  await page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual(await condition(page), found);
});

test('the mockup lies over the page at its own width, moves by arrow keys, and comes off again', async (t) => {
  const { page, panel } = await open(t, { '/': shop() });
  const found = await condition(page);
  await panel.upload(mockup('shop.png'));
  await panel.press('Overlay');
  const liesAt = (x: number, y: number): Promise<boolean> =>
    until(async () => {
      const [picture] = await drawn(page, '.picture');
      return picture?.x === x && picture.y === y && picture.width === WIDTH;
    });
  await liesAt(0, 0);
  await page.waitForFunction((width) => document.documentElement.clientWidth === width, {}, WIDTH);

  await panel.press('Difference');
  await until(async () => (await drawn(page, '.difference')).length);
  // Equal pixels cancel: here a strip through the first button, beside its text.
  const strip = { left: 920, top: 0, width: 1, height: 500 };
  await until(async () => {
    const shot = sharp(await page.screenshot({ captureBeyondViewport: false }));
    return (await shot.extract(strip).removeAlpha().raw().toBuffer()).every((level) => level === 0);
  });

  const focused = await panel.find('.modes [aria-pressed=true]');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown'] as const) await focused.press(key);
  await liesAt(2, 1);
  await panel.press('Overlay');
  await until(async () => !(await hasOwnElements(page)));
  await returnsTo(page, found);
});

test('markup from the page and the file name stays text in the panel, the ticket and every export', async (t) => {
  const { panel, origin } = await open(t, { '/': marked('#fb8') });
  await panel.upload(file('<img src=x>.png', readFileSync(mockup('marked.png'))));
  assert.ok((await panel.text('.suspect')).includes(MARKUP));
  const pictures = (markup: string): Promise<string[]> =>
    panel.view.evaluate(
      (markup) => [...new DOMParser().parseFromString(markup, 'text/html').images].map(({ src }) => src.slice(0, 14)),
      markup,
    );

  const ticket = await panel.copied('Copy as a ticket');
  for (const fact of ['#ffbb88', '#ccddee', origin, `Viewport ${WIDTH}`, 'Chrome/']) {
    assert.ok(ticket['text/plain']?.includes(fact) && ticket['text/html']?.includes(fact), fact);
  }
  const page = readFileSync(await panel.download('Export', 'HTML'), 'utf8');
  for (const markup of [ticket['text/html'] ?? '', page]) {
    assert.deepEqual(await pictures(markup), ['data:image/png', 'data:image/png']);
  }
  const markdown = readFileSync(await panel.download('Export', 'Markdown'), 'utf8');
  assert.match(markdown, /\\<img src=x\\>\.png/);
  assert.doesNotMatch(markdown.replace(/(`+).+?\1/gs, ''), /(?<!\\)</);
});

test('a mockup can be dropped or pasted, and an SVG is drawn by the browser', async (t) => {
  const { panel } = await open(t, { '/': shop(WRONG_BUTTON) });
  const png = `data:image/png;base64,${readFileSync(mockup('shop.png'), 'base64')}`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="1920"><image href="${png}"/></svg>`;
  for (const [type, name, url] of [
    ['drop', 'dropped.png', png],
    ['paste', 'vector.png', `data:,${encodeURIComponent(svg)}`],
  ] as const) {
    await panel.finish(() =>
      panel.view.evaluate(
        async (type, name, url) => {
          const data = new DataTransfer();
          data.items.add(new File([await (await fetch(url)).blob()], name));
          const dropped = new DragEvent(type, { dataTransfer: data });
          document.dispatchEvent(type === 'drop' ? dropped : new ClipboardEvent(type, { clipboardData: data }));
        },
        type,
        name,
        url,
      ),
    );
    assert.deepEqual(await selectors(panel), ['#buy']);
  }
  assert.deepEqual(await panel.texts('.mockup option'), [`dropped.png (${WIDTH} px)`, `vector.png (${WIDTH} px)`]);
});

test('an AVIF is decoded by the browser', async (t) => {
  const boxes =
    'div { width: 256px; height: 128px; margin: 64px; background-color: #2456d6 } body { padding: 0 0 352px }';
  const { panel } = await open(t, { '/': html(boxes + WRONG_BUTTON, '<div></div><div id="buy"></div>') });
  await panel.press('Settings');
  await panel.fill('Page width (px)', String(WIDTH));
  await panel.upload(fileURLToPath(new URL('two-boxes.avif', import.meta.url)));
  assert.deepEqual(await selectors(panel), ['#buy']);
});

test("WebSee's method and its Δ are taken from the settings", async (t) => {
  const { panel } = await open(t, { '/': shop(WRONG_BUTTON) });
  await panel.press('Settings');
  await (await panel.find('.settings select')).select('websee');
  await panel.upload(mockup('shop.png'));
  const { method, suspects } = await panel.report();
  assert.deepEqual([method, suspects[0]?.selector], ['websee', '#buy']);
  await panel.fill('Δ, pixels allowed', '50000');
  await panel.run('Compare again');
  assert.equal((await panel.report()).verdict, 'match');
});

test('the keyboard walks the findings, and a number on the page leads to its finding', async (t) => {
  const { page, panel } = await open(t, { '/': shop(WRONG_BUTTON + WRONG_LOOK) });
  await panel.upload(mockup('shop.png'));
  const order = await selectors(panel);
  const number = await until(async () => (await drawn(page, '.number')).find(({ y }) => y < 600));
  await page.mouse.click(number.x + number.width / 2, number.y + number.height / 2);
  const focusedIs = (selector: string): Promise<unknown> =>
    until(() =>
      panel.view.evaluate(
        (selector) =>
          document.activeElement?.querySelector('h3')?.textContent === selector &&
          document.activeElement.matches('.finding'),
        selector,
      ),
    );
  await focusedIs('#look');
  await (await panel.find(`.finding[data-index="${order.indexOf('#look')}"]`)).press(
    order[0] === '#look' ? 'ArrowDown' : 'ArrowUp',
  );
  await focusedIs('#buy');
  await (await panel.find(`.finding[data-index="${order.indexOf('#buy')}"]`)).press('Enter');
  await page.waitForFunction(() => scrollY > 0);
});
