// Watch, through the built extension.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, type TestContext, test } from 'node:test';
import type { Frame, Page } from 'puppeteer-core';
import { serveDemo } from '../../scripts/demo.ts';
import { file, launch, openPanel, until } from '../browser/harness.ts';
import type { Panel } from '../browser/panel.ts';
import { serve } from '../cli/harness.ts';
import { type GamePanel, openGame } from '../glitch/game-panel.ts';
import { magentaModel } from '../glitch/models.ts';
import { FLOOR, FLOOR_BESIDE_POSTER, FLOOR_OVER_BACKDROP, FLOOR_SCRIPT, WEBGL } from './games.ts';
import { addBlock, badge, exported, inBackground, stop, storeRecordings, untilLearnt } from './watch-panel.ts';

const demo = new URL('../game/', await serveDemo()).href;
const { origin } = await serve({
  '/floor': FLOOR,
  '/poster': FLOOR_BESIDE_POSTER,
  '/backdrop': FLOOR_OVER_BACKDROP,
  '/strict': (response) =>
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "script-src 'self'" }).end(FLOOR),
  '/floor.js': FLOOR_SCRIPT,
  '/webgl': WEBGL,
  '/portal': `<iframe src="${demo.replace('127.0.0.1', 'localhost')}" width="480" height="270" style="border: 0"></iframe>`,
  '/empty': '<p>No game',
});
const chromium = await launch();
after(() => chromium.browser.close());

// Which frames of a running game are sampled is chance, so the model is one whose every verdict is known.
const setUp = await openGame(chromium, `${origin}/empty`);
await setUp.game.panel.press('Game settings');
await setUp.game.upload('#model-file', file('magenta.onnx', magentaModel()));

async function watch(
  context: TestContext,
  url: string,
  prepare?: (page: Page, game: GamePanel) => Promise<unknown>,
): Promise<{ page: Page; panel: Panel }> {
  const { page, game } = await openGame(chromium, url);
  context.after(() => page.close());
  await prepare?.(page, game);
  await game.panel.press('Watch', '.game');
  return { page, panel: game.panel };
}

/** A machine that stalls does freeze a game, whatever the test is about. */
const GLITCH = '.event:not([data-kind=freeze])';
const BORDER = '.event[data-kind=black-border]';
const glitches = async (panel: Panel) => (await exported(panel)).events.filter(({ kind }) => kind !== 'freeze');

async function findsOneEventWithItsClip(game: Page | Frame, panel: Panel): Promise<void> {
  const toggle = () => game.$eval('input[name=wrong-viewport]', (input) => input.click());
  await untilLearnt(panel);
  await toggle();
  await panel.find(`${BORDER}[data-ongoing=true]`);
  await toggle();
  await panel.find(`${BORDER}[data-ongoing=false] input[aria-label$=after]`);
  await stop(panel);
  const [event, ...others] = (await glitches(panel)).filter(({ kind }) => kind === 'black-border');
  assert.ok(event?.heatMap);
  assert.deepEqual(others, []);
  assert.ok(event.clip.some(({ time }) => time < event.start));
  assert.ok(event.clip.some(({ time }) => time > event.end));
}

test('says so when there is no game', async () => {
  await setUp.game.panel.press('Watch', '.game');
  assert.match(await setUp.game.panel.text('.game [role=alert]'), /shows no canvas/);
});

test('finds a bug in the demo game as one event, with a clip that steps and exports', async (context) => {
  const { page, panel } = await watch(context, demo);
  await findsOneEventWithItsClip(page, panel);
  const { environment, unchecked } = await exported(panel);
  assert.deepEqual([environment.canvas, environment.displayScale, unchecked], [{ width: 800, height: 450 }, 1, []]);
  assert.ok(environment.gpu && environment.browser);

  const report = await chromium.browser.newPage();
  context.after(() => report.close());
  await page.bringToFront();
  const html = readFileSync(await panel.download('Export the recording', 'HTML with clips'), 'utf8');
  await report.bringToFront();
  await report.setContent(html);
  const caption = `${BORDER} input:checked + figure figcaption`;
  assert.equal(await report.$eval(caption, (shown) => shown.textContent), 'Heat map');
  await report.click(`${caption} [title="Next frame"]`);
  assert.match(await report.$eval(caption, (shown) => shown.textContent), /before$/);
  assert.ok((await report.$eval('.facts', (facts) => facts.textContent)).includes(environment.gpu));
});

test('does so inside a cross-origin frame too, and says what it could not check there', async (context) => {
  const frameOf = (page: Page) => page.waitForFrame((frame) => frame.url().includes('localhost'));
  const { page, panel } = await watch(context, `${origin}/portal`, async (portal) => {
    const frame = await frameOf(portal);
    await frame.waitForSelector('input');
    // A portal's frame holds the game alone.
    await frame.addStyleTag({ content: 'html { overflow: hidden } canvas { position: fixed; inset: 0 }' });
  });
  await findsOneEventWithItsClip(await frameOf(page), panel);
  assert.match(await panel.text('.recording .unchecked'), /frame of another site/);
});

test('goes on with the panel closed and after a reload, and remembers what is intended', async (context) => {
  const { page, panel: first } = await watch(context, `${origin}/floor`);
  await untilLearnt(first);
  const count = await badge(chromium);
  assert.match(count, /^\d+$/);
  await first.close();
  await addBlock(page, '#0ff');
  await until(async () => Number(await badge(chromium)) > Number(count));

  const panel = await openPanel(chromium, page);
  await panel.press('Game');
  await panel.find(`${GLITCH} .clip img`);
  await page.reload();
  await panel.find(`${GLITCH}[data-ongoing=false] .clip img`);
  await untilLearnt(panel);
  await panel.press('This is intended', GLITCH);
  await panel.find('.intended');
  await stop(panel);
  await panel.press('Watch', '.game');
  await untilLearnt(panel);
  await addBlock(page, '#0ff');
  await untilLearnt(panel);
  await addBlock(page, '#f00');
  await panel.find(GLITCH);
  await stop(panel);
  assert.deepEqual(
    (await glitches(panel)).map(({ look }) => look),
    [{ kind: 'color-block', color: [255, 0, 0] }],
  );
  assert.ok((await panel.texts('.earlier button')).some((text) => text.includes('/floor')));
});

test('keeps to the picked canvas, and its event outlives a crash of the tab', async (context) => {
  const { page, panel } = await watch(context, `${origin}/poster`, (picking, game) =>
    game.finish(async () => {
      await game.panel.press('Pick');
      await picking.waitForSelector('pixelblame-picker');
      const { x, y } = await picking.$eval('canvas', (canvas) => canvas.getBoundingClientRect().toJSON());
      await picking.mouse.click(x + 50, y + 50);
    }),
  );
  await untilLearnt(panel);
  await addBlock(page, '#0ff');
  await panel.find(`${GLITCH} .clip img`);
  const session = await page.createCDPSession();
  const crashed = new Promise((resolve) => page.once('error', resolve));
  // A tab that crashes never answers.
  session.send('Page.crash').catch(() => {});
  await crashed;
  await panel.find(`${GLITCH}[data-ongoing=false] .clip img`);
  await stop(panel);
  assert.deepEqual((await exported(panel)).environment.canvas, { width: 320, height: 180 });
});

test('watches layers that are never redrawn, in fullscreen, and makes room for the recording', async (context) => {
  const { page, panel } = await watch(context, `${origin}/backdrop`);
  await panel.find('[data-status=watching]');
  await storeRecordings(panel, [
    { url: 'http://old.example/', startedAt: '2001-01-01T00:00:00Z', megabytes: 120 },
    { url: 'http://recent.example/', startedAt: '2002-01-01T00:00:00Z', megabytes: 120 },
  ]);
  await page.evaluate(() => document.body.requestFullscreen());
  await untilLearnt(panel);
  await addBlock(page, '#0ff');
  await until(async () => Number(await badge(chromium)) > 0);
  await page.evaluate(() => document.exitFullscreen());
  await panel.find(GLITCH);
  await stop(panel);
  const earlier = (await panel.texts('.earlier button')).join();
  assert.match(earlier, /recent\.example/);
  assert.doesNotMatch(earlier, /old\.example/);
});

test("captures the tab where the page's policy forbids workers", async (context) => {
  const { page, panel } = await watch(context, `${origin}/strict`);
  await untilLearnt(panel);
  await addBlock(page, '#f0f');
  await panel.find(GLITCH);
  assert.match(await panel.text('.recording .unchecked'), /Content Security Policy/);
  await stop(panel);
});

test('a mark carries the errors near it, which the game still gets, and the page is put back', async (context) => {
  const { page, panel } = await watch(context, `${origin}/webgl`);
  await until(async () => /[1-9]\d* frames/.test((await panel.texts('.extent')).join()));
  await page.evaluate(`{
    const [program, shader] = [gl.createProgram(), gl.createShader(gl.FRAGMENT_SHADER)];
    gl.shaderSource(shader, 'void main() { nonsense; }');
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.enable(1);
    gl.lineWidth(-1);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }`);
  await inBackground(chromium, (tab) =>
    Reflect.get(chrome.commands.onCommand, 'dispatch').call(chrome.commands.onCommand, 'mark', tab),
  );
  const clues = await panel.text('[data-kind=marked] .clues ::-p-text(INVALID_ENUM)').then(() => panel.text('.clues'));
  await stop(panel);
  for (const clue of [/stone\.png failed to load \(HTTP 404\)/, /did not compile.*nonsense/, /INVALID_OPERATION/]) {
    assert.match(clues, clue);
  }
  assert.doesNotMatch(clues, /secret/);
  assert.deepEqual(await page.evaluate('[1, 2, 3, 4, 5].map(getError).sort()'), [0, 0x500, 0x501, 0x502, 0x506]);
  await page.waitForFunction('/native code/.test(gl.clear)');
});
