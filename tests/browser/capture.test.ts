// Pages that do not stand still, or do not fit the window. Each mockup is the browser's own full-page screenshot.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { describe, test } from 'node:test';
import sharp from 'sharp';
import { readMockupFile } from '../../js/runtime/mockup-file.ts';
import { compare, pixelblame } from '../cli/harness.ts';
import { openDevTools } from './devtools.ts';
import { drawn, file, setViewport, until, type Visit } from './harness.ts';
import { condition, ENDLESS, html, midCapture, mockup, rows, useBrowser, WIDTH } from './pages.ts';

/** The height of the viewport in which mockups are drawn. */
const HEIGHT = 800;

const box = (id: string): string => `<div id="${id}" class="box"></div>`;
const BOX = '.box { width: 200px; height: 80px; margin: 10px auto; background-color: #2456d6 }';
const WRONG_BOX = '#last { background-color: #d62f24 }';
const ruler = (count: number, fault = ''): string => html(BOX + fault, rows(count) + box('last'));

const RED_BOX = '#last { background-color: #f00 }';
const LIST = html(
  'div { padding: 8px 20px; border-bottom: 1px solid #999 }',
  Array.from({ length: 60 }, (_, at) => `<div>Order ${1000 + at * 37} was sent on day ${at + 1}</div>`).join(''),
);

const PINNED = html(
  `header { position: sticky; top: 0; height: 60px; background: #222; color: #fff }
   h2 { position: sticky; top: 60px; height: 40px; background: gold }
   footer { position: fixed; inset: auto 0 0; height: 50px; background: teal }
   aside { position: fixed; top: 700px; right: 0; width: 80px; height: 300px; background: plum; translate: -20px }
   body::after { content: ""; position: fixed; top: 200px; left: 300px; width: 40px; height: 40px; background: red }
   .hero { width: 600px; height: 90vh; margin: auto; background: #cde }`,
  `<header>Site</header><div class="hero"></div>${rows(8)}<h2>Heading</h2>${rows(12, 8)}<aside></aside><footer></footer>
   <script>onscroll = () => { document.querySelector('header').style.height = '30px' }</script>`,
);

const PHOTO =
  '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><circle cx="150" cy="100" r="90" fill="teal"/></svg>';
const lazy = (first: string, second: string): string =>
  html('img { display: block; width: 300px; height: 200px }', `${rows(40)}<img ${first}><img id="dead" ${second}>`);
const INLINE_PHOTO = `src='data:image/svg+xml,${PHOTO}'`;

const revealing = (css: string): string =>
  html(
    `div { transition: opacity 2s } ${css}`,
    `${rows(24)}<script>
     const seen = new IntersectionObserver((all) => all.forEach((one) => one.isIntersecting && one.target.classList.add('seen')));
     document.querySelectorAll('div').forEach((row) => seen.observe(row))</script>`,
  );

const shell = (css: string): string =>
  html(
    `${BOX} nav { height: 60px; background: #222 } ${css}`,
    `<nav></nav><main>${rows(18)}${box('last')}${rows(5, 18)}</main>`,
  );
const SCROLLING_MAIN =
  'body { height: 100vh; overflow: hidden; display: flex; flex-direction: column } nav { flex: none } main { flex: 1; overflow: auto }';

/** Two pixels square, looping between black and white. */
const GIF =
  'R0lGODlhAgACAIAAAAAAAP///yH/C05FVFNDQVBFMi4wAwEAAAAh+QQACgAAACwAAAAAAgACAAACAoRRACH5BAAKAAAALAAAAAACAAIAAAICjFMAOw==';
const APNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAACGFjVEwAAAACAAAAAPONk3AAAAAaZmNUTAAAAAAAAAACAAAAAgAAAAAAAAAAAAEACgAA6FTcAAAAAAtJREFUeJxjYAABAAAGAAH+jGfIAAAAGmZjVEwAAAABAAAAAgAAAAIAAAAAAAAAAAABAAoAAHMnNtQAAAASZmRBVAAAAAJ4nGM4cYLhxAkACWYDIWt/91YAAAAASUVORK5CYII=';
const BLACK = `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='2' height='2'%3E%3Cpath d='M0 0h2v2H0z'/%3E%3C/svg%3E`;
const pictures = (source: (name: string) => string): string =>
  html(
    `img, #backed, #before, #before::before { display: block; width: 80px; height: 60px } body > [id] { margin: 30px }
     #backed { background: url("${source('gif')}") } #before::before { content: ""; background: url("${source('other')}") }`,
    `${['apng', 'webp', 'still'].map((name) => `<img id="${name}" src="${source(name)}">`).join('')}
     <div id="backed"></div><div id="before"></div><section>${rows(4)}</section>`,
  );
const moving = (fault = ''): string =>
  html(
    `${BOX} ${fault} #spinner { width: 40px; height: 40px; margin: 30px; background: teal; animation: spin 1s linear infinite }
     @keyframes spin { from { box-shadow: 0 0 0 0 teal } 5%, to { box-shadow: 0 0 0 16px teal } to { rotate: 1turn } } svg, img, video { display: block; width: 80px; height: 60px; margin: 30px }`,
    `<div id="spinner"></div>
     <svg id="smil"><circle cy="30" r="8"><animate attributeName="cx" to="80" dur="1s" repeatCount="indefinite"/></circle></svg>
     <img id="gif" src="data:image/gif;base64,${GIF}"><video id="film" autoplay muted></video>${box('last')}${rows(4)}
     <script>const pen = document.createElement('canvas').getContext('2d');
     setInterval(() => { pen.fillStyle = 'hsl(' + (Date.now() % 360) + ' 80% 50%)'; pen.fillRect(0, 0, 300, 150) }, 200);
     film.srcObject = pen.canvas.captureStream()</script>`,
  );

/** A bar that grows for `milliseconds` after each resize, as charts do, beside two things that never rest. */
const charts = (milliseconds: number): string =>
  html(
    'canvas, p { display: block; width: 300px; margin: 20px }',
    `<canvas id="bar"></canvas><canvas id="live"></canvas><p id="ticker"></p>${rows(5)}<script>
     let since = 0, frame = 0;
     onresize = () => { since = performance.now() };
     const fill = (canvas, share) => { canvas.width = 300; canvas.getContext('2d').fillRect(0, 0, 300 * share, 150) };
     (function draw() {
       fill(bar, Math.min(1, (performance.now() - since) / ${milliseconds}) * 0.8);
       fill(live, (++frame % 97) / 97);
       ticker.textContent = Date.now();
       requestAnimationFrame(draw);
     })()</script>`,
  );

const ONE_SCREEN = html(
  BOX,
  `<p id="ticker" style="width: 300px">0</p>${rows(6)}${box('last')}
   <script>function tick() { ticker.textContent++; requestAnimationFrame(tick) }</script>`,
);

const MEASURING = html(
  BOX,
  `${box('fitted')}${rows(10)}<script>(onresize = () => { fitted.style.width = document.body.clientWidth - 200 + 'px' })()</script>`,
);

/** A menu that folds at the mockup's width, and that nothing unfolds. */
const folding = (onLoad: string, fault = ''): string =>
  html(
    `${BOX} ${fault} nav { height: 120px; background: #222 } .folded { height: 40px }`,
    `<nav class="menu"></nav>${box('last')}${rows(7)}<script>
     function fold() { if (innerWidth === ${WIDTH}) document.querySelector('nav').classList.add('folded') }
     onresize = fold; ${onLoad}</script>`,
  );

/** Right to left, with a table that runs off the left of the viewport. */
const mirrored = (css: string): string =>
  html(
    `html { direction: rtl } ${BOX} ${css} #wide { display: flex; width: 1400px; background: #eee }`,
    `${rows(8)}<section><div id="wide">${['a', 'last', 'c', 'd', 'e', 'f'].map(box).join('')}</div></section>`,
  );

const form = (color: string): string =>
  html(
    `input { margin: 40px; font-size: 40px; outline: 0; border: 1px solid #888 } #divider { height: 1px; margin: 0 40px; background-color: ${color} }`,
    `<input id="name"><div id="divider"></div><div style="height: 40px"></div>${rows(7)}`,
  );

const FONT = readFileSync(execFileSync('fc-match', ['--format=%{file}', 'monospace'], { encoding: 'utf8' }));
const lettered = (source: string): string =>
  html(
    `@font-face { font-family: Brand; src: url(${source}); font-display: swap } h2 { font: 40px/100px Brand, serif }`,
    `<h2>Letters of the brand</h2>${rows(7)}`,
  );

const menu = (css: string): string =>
  html(
    `#trigger { width: 200px; height: 50px; background: #ccc } #menu { display: none; position: absolute; top: 50px; width: 200px; height: 150px; background: #222 }
    div[id^=row]:hover { filter: invert(1) } ${css} #menu { display: block }`,
    `<div id="trigger"><div id="menu"></div></div>${rows(15)}`,
  );

const delayed = (milliseconds: number, type: string, body: string | Buffer) => (response: ServerResponse) =>
  void setTimeout(() => response.writeHead(200, { 'content-type': type }).end(body), milliseconds);

async function blamed({ panel }: Visit): Promise<(string | undefined)[]> {
  return (await panel.report()).findings.map(({ suspects }) => suspects[0]?.selector);
}

describe('in an ordinary window', () => {
  const { open, chromium } = useBrowser({
    'pinned.png': PINNED,
    'ruler.png': ruler(29),
    'twelve.png': ruler(80),
    'lazy.png': lazy(INLINE_PHOTO, INLINE_PHOTO),
    'revealed.png': revealing(''),
    'unrolled.png': shell(''),
    'moving.png': moving(),
    'pictures.png': pictures(() => BLACK),
    'folding.png': folding('onresize = null'),
    'folded.png': folding('fold()'),
    'mirrored.png': mirrored('section { overflow: clip }'),
    'charts.png': charts(0),
    'measuring.png': MEASURING,
    'form.png': form('#ddd'),
    'lettered.png': lettered(`data:font/ttf;base64,${FONT.toString('base64')}`),
    'menu.png': menu('#trigger'),
  });

  test("faults 11, 12, 20: pinned parts show once, `vh` keeps its size and no scrollbar shows: every pixel is the screenshot's", async (t) => {
    const { page, panel } = await open(t, { '/': PINNED });
    await setViewport(page, { height: HEIGHT });
    assert.ok(await page.evaluate(() => innerWidth > document.documentElement.clientWidth), 'a scrollbar takes room');
    await panel.press('Settings');
    await panel.fill('Page width (px)', String(WIDTH));
    await panel.run('Save page as baseline');
    const saved = readMockupFile(readFileSync(await panel.download('Mockups', 'Export saved mockups'), 'utf8'));
    const captured = file('captured.png', Buffer.from(saved[0]?.picture.split(',')[1] ?? '', 'base64'));
    const { stdout } = await pixelblame(['diff', captured, mockup('pinned.png'), '--threshold', '0', '--json']);
    assert.deepEqual(JSON.parse(stdout).regions, []);
    await panel.run('Compare');
    assert.equal((await panel.report()).verdict, 'match');
  });

  for (const zoom of [1.1, 1.25, 1.6]) {
    test(`fault 9: at ${Math.round(zoom * 100)}% zoom each row shows once, and the outline is within a pixel`, async (t) => {
      const visit = await open(t, { '/': ruler(29, WRONG_BOX) });
      const { page, panel } = visit;
      await panel.view.evaluate((zoom) => chrome.tabs.setZoom(zoom), zoom);
      await page.waitForFunction((zoom) => Math.abs(devicePixelRatio - zoom) < 0.01, {}, zoom);
      const found = await condition(page);
      await panel.upload(mockup('ruler.png'));
      assert.deepEqual(await blamed(visit), ['#last']);
      assert.deepEqual(await condition(page), found);
      const outline = await until(async () => (await drawn(page, '.outline'))[0]);
      const { x, y } = await page.$eval('#last', (element) => element.getBoundingClientRect().toJSON());
      assert.ok(Math.abs(outline.x - x) <= 1 && Math.abs(outline.y - y) <= 1);
      await panel.view.evaluate(() => chrome.tabs.setZoom(0));
    });
  }

  test('fault 13: a slow lazy image is captured, and one that never answers is named', async (t) => {
    const { panel } = await open(t, {
      '/': lazy('loading="lazy" src="/slow"', 'loading="lazy" src="/never"'),
      '/slow': delayed(800, 'image/svg+xml', PHOTO),
      '/never': () => undefined,
    });
    await panel.upload(mockup('lazy.png'));
    const { findings, unchecked } = await panel.report();
    assert.deepEqual(findings, []);
    assert.deepEqual(
      unchecked.map(({ selector, reason }) => [selector, reason]),
      [['#dead', 'not-loaded']],
    );
    assert.match(await panel.text('.verdict'), /1 part not checked#dead did not load/);
  });

  test('fault 31: content that is revealed on scroll is captured as a visitor sees it', async (t) => {
    const visit = await open(t, { '/': revealing('div:not(.seen) { opacity: 0 }') });
    await visit.panel.upload(mockup('revealed.png'));
    assert.deepEqual(await blamed(visit), []);
  });

  test('fault 31: content that a scroll handler reveals is captured too', async (t) => {
    const handler = `<script>(onscroll = () => document.querySelectorAll('div').forEach((row) =>
      row.getBoundingClientRect().top < innerHeight && row.classList.add('seen')))()</script>`;
    const visit = await open(t, { '/': html('div:not(.seen) { opacity: 0 }', rows(24) + handler) });
    await visit.panel.upload(mockup('revealed.png'));
    assert.deepEqual(await blamed(visit), []);
  });

  test('fault 14: a fault deep in an inner scroller is found, and its scroll position is kept', async (t) => {
    const visit = await open(t, { '/': shell(SCROLLING_MAIN + WRONG_BOX) });
    await visit.page.$eval('main', (main) => main.scrollTo(0, 345));
    await visit.panel.upload(mockup('unrolled.png'));
    assert.deepEqual(await blamed(visit), ['#last']);
    assert.equal(await visit.page.$eval('main', (main) => main.scrollTop), 345);
  });

  test('fault 16: twelve screens make one run with progress, through a double click and a stopped service worker', async (t) => {
    const visit = await open(t, { '/': ruler(80, WRONG_BOX) + ENDLESS });
    const { page, panel } = visit;
    await panel.choose(mockup('twelve.png'));
    await page.waitForSelector('pixelblame-marker');
    await panel.run('Cancel');
    await page.$eval('#endless', (filler) => filler.remove());
    const steps = await (await panel.find('.compare')).evaluateHandle((view) => {
      const seen = new Set<string | undefined>();
      new MutationObserver(() => seen.add(view.querySelector('.progress .muted')?.textContent)).observe(view, {
        subtree: true,
        characterData: true,
      });
      return seen;
    });
    await panel.finish(async () => {
      await (await panel.find('.mockup .primary')).evaluate((button) =>
        [0, 1].map(() => (button as HTMLElement).click()),
      );
      await until(() => steps.evaluate((seen) => [...seen].some((step) => step?.includes('3 of'))));
      const worker = await chromium().browser.waitForTarget((target) => target.type() === 'service_worker');
      await (await worker.worker())?.close();
    });
    assert.deepEqual(await blamed(visit), ['#last']);
    assert.deepEqual(await panel.texts('.progress, .changes'), [], 'no second run follows');
  });

  test('fault 17: what moves is labelled, gives the same findings five times, and goes on moving', async (t) => {
    const { page, panel } = await open(t, { '/': moving(WRONG_BOX) });
    await page.waitForFunction('!film.paused && film.currentTime > 0');
    const found = await condition(page);
    for (let run = 0; run < 5; run++) {
      await (run === 0 ? panel.upload(mockup('moving.png')) : panel.run('Compare again'));
      const { findings, unchecked } = await panel.report();
      assert.deepEqual(
        findings.map(({ suspects }) => suspects[0]?.selector),
        ['#last'],
      );
      assert.equal(unchecked.filter(({ reason }) => reason === 'moving').length, 4);
    }
    assert.deepEqual(await condition(page), found);
    assert.deepEqual(await page.evaluate('[film.paused, smil.animationsPaused()]'), [false, false]);
  });

  test('fault 17: animated pictures are labelled, in any format and under any name, and still ones are not', async (t) => {
    const gif = Buffer.from(GIF, 'base64');
    const routes = {
      '/gif': delayed(0, 'image/gif', gif),
      '/other': delayed(0, 'image/gif', gif),
      '/apng': delayed(0, 'image/png', Buffer.from(APNG, 'base64')),
      '/webp': delayed(0, 'image/webp', await sharp(gif, { animated: true }).webp().toBuffer()),
      '/still': delayed(0, 'image/webp', await sharp(gif).webp({ lossless: true }).toBuffer()),
    };
    const { panel } = await open(t, { '/': pictures((name) => `/${name}`), ...routes });
    await panel.upload(mockup('pictures.png'));
    const { findings, unchecked } = await panel.report();
    assert.deepEqual(findings, []);
    assert.deepEqual(unchecked.map(({ selector }) => selector).sort(), ['#apng', '#backed', '#before', '#webp']);
  });

  test("a script's entrance animation is waited out, and its endless one is labelled", async (t) => {
    const { panel } = await open(t, { '/': charts(1500) });
    await panel.upload(mockup('charts.png'));
    const { findings, unchecked } = await panel.report();
    assert.deepEqual(findings, []);
    assert.deepEqual(unchecked.map(({ selector, reason }) => `${selector} ${reason}`).sort(), [
      '#live moving',
      '#ticker moving',
    ]);
  });

  test('a script that measures the page on resize gets the width without a scrollbar', async (t) => {
    const visit = await open(t, { '/': MEASURING });
    await visit.panel.upload(mockup('measuring.png'));
    assert.deepEqual(await blamed(visit), []);
  });

  for (const [design, name] of [
    ['folding.png', 'open'],
    ['folded.png', 'folded'],
  ] as const) {
    test(`a menu that a resize folds is compared ${name} if the mockup has it so, and is left as found`, async (t) => {
      const visit = await open(t, { '/': folding('', WRONG_BOX) });
      const found = await condition(visit.page);
      await visit.panel.upload(mockup(design));
      assert.deepEqual(await blamed(visit), ['#last']);
      assert.deepEqual(await condition(visit.page), found);
    });
  }

  test('a right-to-left page that overflows blames the right node, here and on the command line', async (t) => {
    const { panel, origin } = await open(t, { '/': mirrored(WRONG_BOX) });
    await panel.upload(mockup('mirrored.png'));
    for (const { findings, notes } of [await panel.report(), await compare(origin, mockup('mirrored.png'))]) {
      assert.deepEqual(
        findings.map(({ selector }) => selector),
        ['#last'],
      );
      assert.match(notes.join(), /376 px past the viewport's left edge/);
    }
  });

  test('fault 18: a caret is ignored, a 1 px divider beside it is not, and focus is kept', async (t) => {
    const visit = await open(t, { '/': form('#c33') });
    // Keeps the caret blinking while the panel has the keyboard.
    await (await visit.page.createCDPSession()).send('Emulation.setFocusEmulationEnabled', { enabled: true });
    await visit.page.focus('#name');
    await visit.panel.upload(mockup('form.png'));
    assert.deepEqual(await blamed(visit), ['#divider']);
    assert.equal(await visit.page.evaluate(() => document.activeElement?.id), 'name');
  });

  test('fault 19: a late font is waited for', async (t) => {
    let requested: ServerResponse | undefined;
    const visit = await open(t, {
      '/': lettered('/font'),
      '/font': (response) => {
        requested = response;
      },
    });
    await visit.panel.finish(async () => {
      const response = await until(async () => requested);
      await visit.panel.choose(mockup('lettered.png'));
      await visit.page.waitForFunction((width) => innerWidth === width, {}, WIDTH);
      // The first two seconds are spent on the document, whose `load` the font holds up.
      delayed(2500, 'font/ttf', FONT)(response);
    });
    assert.deepEqual(await blamed(visit), []);
  });

  test('fault 19: a font that fails is one finding', async (t) => {
    const { panel } = await open(t, { '/': lettered('/missing') });
    await panel.upload(mockup('lettered.png'));
    assert.deepEqual(
      (await panel.report()).findings.map(({ kind }) => kind),
      ['font-failed'],
    );
  });

  test('fault 33: after the delay a hover menu is compared open, and nothing else is captured hovered', async (t) => {
    const visit = await open(t, { '/': menu('#trigger:hover') });
    await visit.panel.upload(mockup('menu.png'));
    assert.notDeepEqual(await blamed(visit), []);
    await visit.page.hover('#trigger');
    const pressed = performance.now();
    await visit.panel.run('Compare in 5 seconds');
    assert.ok(performance.now() - pressed >= 5000);
    assert.deepEqual(await blamed(visit), []);
  });
});

describe('in a window that is as wide as the mockup', () => {
  const { open } = useBrowser({ 'screen.png': ONE_SCREEN, 'measuring.png': MEASURING, 'ruler.png': ruler(29) });

  test('on one screen each edit is captured, and what a script keeps changing is labelled', async (t) => {
    const visit = await open(t, { '/': ONE_SCREEN });
    const { page, panel } = visit;
    await setViewport(page, { width: WIDTH, height: HEIGHT });
    await panel.press('Settings');
    await panel.click('.settings > label input');
    await panel.upload(mockup('screen.png'));
    for (const color of ['#d62f24', '#1f8a3b', '#7a1fa2']) {
      await page.$eval('#last', (box, color) => box.setAttribute('style', `background-color: ${color}`), color);
      await panel.run('Compare again');
      assert.deepEqual(
        (await panel.report()).findings.map(({ selector, actual }) => [selector, actual]),
        [['#last', color]],
      );
    }
    await page.evaluate('tick()');
    await panel.run('Compare again');
    assert.deepEqual(await blamed(visit), ['#last']);
    assert.match(await panel.text('.compare .unchecked'), /#ticker moving/);
  });

  test("the size that DevTools paints onto the page after the user's own resize is not captured", async (t) => {
    const visit = await open(t, { '/': ONE_SCREEN });
    await openDevTools(visit.page);
    await setViewport(visit.page, { width: WIDTH, height: HEIGHT });
    await visit.panel.upload(mockup('screen.png'));
    assert.deepEqual(await blamed(visit), []);
  });

  test('a script that measures the page is told that the scrollbar has gone, and that it is back', async (t) => {
    const visit = await open(t, { '/': MEASURING });
    await setViewport(visit.page, { width: WIDTH, height: HEIGHT });
    await visit.page.waitForFunction('fitted.offsetWidth === document.body.clientWidth - 200');
    const found = await condition(visit.page);
    await visit.panel.upload(mockup('measuring.png'));
    assert.deepEqual(await blamed(visit), []);
    assert.deepEqual(await condition(visit.page), found);
  });

  test('a window that is resized mid-capture is captured again', async (t) => {
    const visit = await open(t, { '/': ruler(29, WRONG_BOX) + ENDLESS });
    const { page, panel } = visit;
    await setViewport(page, { width: WIDTH, height: HEIGHT + 100 });
    await panel.finish(async () => {
      await panel.choose(mockup('ruler.png'));
      await midCapture(page);
      await page.$eval('#endless', (filler) => filler.remove());
      await setViewport(page, { height: HEIGHT });
    });
    assert.deepEqual(await blamed(visit), ['#last']);
    assert.equal((await panel.report()).viewport.height, HEIGHT);
  });
});

describe('with a phone mockup', () => {
  const { open } = useBrowser({ 'phone.png': ruler(8) }, [], 390);

  test("fault 10: the device toolbar's 3x phone is captured without gaps, and one of another width is named", async (t) => {
    const visit = await open(t, { '/': ruler(8, WRONG_BOX) });
    await setViewport(visit.page, { height: 1000 });
    const devtools = await openDevTools(visit.page);
    await devtools.emulate(390);
    await visit.panel.upload(mockup('phone.png'));
    assert.deepEqual(await blamed(visit), ['#last']);
    await devtools.emulate(430);
    await visit.panel.run('Compare again');
    assert.match(await visit.panel.text('.verdict'), /device toolbar holds the page at 430 px/);
    await devtools.emulate();
  });

  test('without the device toolbar, a maximised window is narrowed and put back', async (t) => {
    const visit = await open(t, { '/': ruler(8, WRONG_BOX) });
    const frame = await visit.page.evaluate(() => outerWidth - innerWidth);
    await visit.panel.view.evaluate(() =>
      chrome.windows.update(chrome.windows.WINDOW_ID_CURRENT, { state: 'maximized' }),
    );
    await visit.page.waitForFunction(
      (frame) => outerWidth === screen.availWidth && innerWidth >= outerWidth - frame,
      {},
      frame,
    );
    const found = await condition(visit.page);
    await visit.panel.upload(mockup('phone.png'));
    assert.match(await visit.panel.text('.verdict'), /Viewport 390 /);
    assert.deepEqual(await blamed(visit), ['#last']);
    assert.deepEqual(await condition(visit.page), found);
  });
});

describe('on a 2x display', () => {
  const { open } = useBrowser({ 'long.png': ruler(199) }, ['--screen-info={3840x2400 devicePixelRatio=2}'], 800);

  test('fault 15: a fault in the last row of 20,000 px is found', async (t) => {
    const visit = await open(t, { '/': ruler(199, WRONG_BOX) });
    assert.equal(await visit.page.evaluate(() => devicePixelRatio), 2);
    await setViewport(visit.page, { height: 1000 });
    await visit.panel.upload(mockup('long.png'));
    assert.deepEqual(await blamed(visit), ['#last']);
  });
});

describe('on a small 1.25x display with a P3 profile', () => {
  const display = ['--screen-info={1600x1000 devicePixelRatio=1.25}', '--force-color-profile=display-p3-d65'];
  const { open } = useBrowser({ 'wide.png': ruler(20, RED_BOX), 'list.png': LIST }, display, 1440);

  test('fault 32: a long list with 1 px borders matches', async (t) => {
    const visit = await open(t, { '/': LIST });
    await visit.panel.upload(mockup('list.png'));
    assert.deepEqual(await blamed(visit), []);
  });

  test('fault 7: pure red matches, in a mockup wider than the screen', async (t) => {
    const { page, panel } = await open(t, { '/': ruler(20, RED_BOX) });
    const found = await condition(page);
    await panel.upload(mockup('wide.png'));
    assert.deepEqual(await condition(page), found);
    const { viewport, findings } = await panel.report();
    assert.deepEqual([Math.round(viewport.width), findings], [1440, []]);
  });

  test('a width that no window can have is reached by zoom, which is named and undone', async (t) => {
    const { page, panel } = await open(t, { '/': ruler(20) });
    const found = await condition(page);
    await panel.press('Settings');
    await panel.fill('Page width (px)', '2880');
    await panel.upload(mockup('wide.png'));
    assert.match(await panel.text('.verdict'), /Viewport 28(79|80|81) .*cannot grow to 2880 px.*zoomed to 7\d%/);
    assert.deepEqual(await condition(page), found);
  });
});

describe('on a 1.5x display', () => {
  const { open } = useBrowser({ 'list.png': LIST }, ['--screen-info={2880x1800 devicePixelRatio=1.5}']);

  test('fault 32: a long list with 1 px borders matches', async (t) => {
    const visit = await open(t, { '/': LIST });
    await visit.panel.upload(mockup('list.png'));
    assert.deepEqual(await blamed(visit), []);
  });
});
