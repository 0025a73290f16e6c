import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serveDemo } from '../../scripts/demo.ts';
import { until } from '../browser/harness.ts';
import { backgroundOf, condition, hasOwnElements, shop, WIDTH, WRONG_BUTTON } from '../browser/pages.ts';
import { serve } from '../cli/harness.ts';
import { Firefox } from './harness.ts';

const firefox = await Firefox.launch();
after(() => firefox.browser.close());

/** Firefox's own screenshot, so that the glyphs are the same. */
async function screenshot(html: string): Promise<Uint8Array> {
  const page = await firefox.browser.newPage();
  await page.setViewport({ width: WIDTH, height: 800 });
  await page.setContent(`${html}<style>* { scrollbar-width: none }</style>`);
  return page.screenshot({ fullPage: true }).finally(() => page.close());
}

test('blames the planted element under a strict policy, proves its fix, and follows a reload', async (t) => {
  let faults = WRONG_BUTTON;
  const headers = { 'content-type': 'text/html', 'content-security-policy': "script-src 'self'" };
  const server = await serve({ '/': (response) => response.writeHead(200, headers).end(shop(faults)) });
  t.after(server.close);
  const mockup = await screenshot(shop());
  const page = await firefox.visit(server.origin);
  await page.evaluate(() => scrollTo(0, 123));
  const found = await condition(page);
  assert.notEqual(await page.evaluate(() => innerWidth), WIDTH, 'the window has to be resized');

  await firefox.upload('shop.png', mockup);
  assert.deepEqual(await firefox.texts('.finding h3'), ['#buy']);
  await firefox.waitFor('.finding img[alt=Mockup]');
  await until(() => hasOwnElements(page));
  await firefox.finish('.compare', () => firefox.press('Try fixes'));
  assert.deepEqual(await firefox.texts('.fix .tag'), ['Verified']);
  assert.deepEqual(await condition(page), found);
  await firefox.press('Preview');
  await until(async () => (await backgroundOf(page, '#buy')) === 'rgb(36, 86, 214)');

  faults = '';
  await page.reload();
  await firefox.waitFor('.compare [role=alert]');
  assert.match((await firefox.texts('.compare [role=alert]')).join(), /reloaded. Click the Pixelblame icon/);
  await firefox.finish('.compare', () => firefox.clickIcon());
  assert.match((await firefox.texts('.verdict')).join(), /matches.*1 fixed, 0 new/);
});

test('finds the demo game clean, and then the bug that is switched on', async () => {
  const page = await firefox.visit(new URL('../game/?pause', await serveDemo()).href);
  await firefox.press('Game');
  const check = async (): Promise<string[]> => {
    await firefox.finish('.game', () => firefox.press('Check'));
    return firefox.texts('.game .verdict h2, .frame .tag');
  };
  assert.deepEqual(await check(), ['Clean', 'Clean']);
  await page.$eval('input[name=uninitialised-buffer]', (input) => input.click());
  assert.deepEqual(await check(), ['Glitched', 'Random noise']);
});
