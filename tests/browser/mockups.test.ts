// Mockups as designers export them. The viewport is given each one's size, so that a run takes one capture.
import assert from 'node:assert/strict';
import { describe, type TestContext, test } from 'node:test';
import sharp, { type Sharp } from 'sharp';
import { launchBrowser } from '../../js/node/launch.ts';
import type { Report } from '../../js/runtime/generated/protocol.ts';
import { serve } from '../cli/harness.ts';
import { file, setViewport, type Visit } from './harness.ts';
import { html, type Suite, useBrowser } from './pages.ts';

const SIZE = { width: 800, height: 600 };

const CSS = `header { padding: 16px 24px; background-color: #222; color: #fff }
  main { height: 500px; padding: 20px 24px 24px } main > * { margin-bottom: 20px }
  #note { width: 400px; padding: 16px; border: 1px solid #999 }
  #badge { width: 71px; background-color: #444; color: #fff; text-align: center }
  .fill { width: 200px; height: 50px } #one { background-color: #5291dd } #two { background-color: #1a1a1a }
  #three { background-color: #fff; border: 1px solid #888 } #order { width: 120px; padding: 8px; background-color: #d62f24 }`;
const BODY = `<header>Fell and Fjord</header><main><p id="greeting">Welcome back, Jane</p>
  <div id="note"><p id="words">Returns are free for thirty days.</p></div><div id="badge">New</div>
  <div class="fill" id="one"></div><div class="fill" id="two"></div><div class="fill" id="three"></div>
  <div id="order">Order today</div></main>`;
const store = (css = '', body = BODY): string => html(CSS + css, body);

const GREY = '#one, #order { background-color: #bbb }';
const LOGO = '<svg id="logo" width="120" height="80"><path d="M0 80L60 0l60 80z" fill="#fff"/></svg>';
const logo = (css: string): string =>
  html(
    `body { color: #fff } #logo { display: block; margin: 40px 0 40px 40px } ${css}`,
    `${LOGO}<p>Fell and Fjord</p>`,
  );
const column = html(`body { width: 960px; margin: auto } ${CSS}`, BODY);
const button = (padding: number): string =>
  `<style>b { display: inline-block; padding: 8px; padding-left: ${padding}px; background: #fc0 }</style><b>Check out</b>`;
const shadow = (id: string, mode: string, inside: string): string =>
  `<div id="${id}"><template shadowrootmode="${mode}"><p>Basket</p>${inside}</template></div>`;
const widgets = (padding: number, mode: string): string =>
  html('', shadow('outer', mode, shadow('inner', mode, button(padding))));
const framed = (source: string): string =>
  html(
    'iframe { margin: 30px; padding: 5px; border: 7px solid #888 }',
    `<p>Stories</p><iframe id="story" ${source}></iframe>`,
  );

interface Drawing {
  html: string;
  scale?: number;
  width?: number;
  /** Export only this element. */
  element?: string;
}

const DRAWINGS = {
  store: { html: store() },
  'store@1.5': { html: store(), scale: 1.5 },
  'store@2': { html: store(), scale: 2 },
  'store@3': { html: store(), scale: 3 },
  'shifted@2': { html: store('p, header, #order { text-indent: 0.5px }'), scale: 2 },
  badge: { html: store(), element: '#badge' },
  grey: { html: store(GREY) },
  logo: { html: logo('') },
  column: { html: column, width: 1440 },
  widgets: { html: widgets(8, 'open') },
  framed: { html: framed(`srcdoc="${button(8)}"`) },
} satisfies Record<string, Drawing>;

/** Transparent wherever the page paints no background. */
const drawn = {} as Record<keyof typeof DRAWINGS, Buffer>;
const drawer = await launchBrowser();
for (const [name, { html, scale = 1, width = SIZE.width, element }] of Object.entries<Drawing>(DRAWINGS)) {
  const page = await drawer.newPage({ viewport: { ...SIZE, width }, deviceScaleFactor: scale });
  await page.setContent(html);
  const subject = element ? page.locator(element) : page;
  Object.assign(drawn, { [name]: await subject.screenshot({ omitBackground: true }) });
  await page.close();
}
await drawer.close();

const opaque = (png: Buffer): Sharp => sharp(png).flatten({ background: '#fff' });

/** Each pixel the mean of four: edges stay sharp, and glyphs get other shades than Chromium gives them at 1x. */
async function halved(png: Buffer): Promise<Buffer> {
  const large = await opaque(png).raw().toBuffer();
  const row = 6 * SIZE.width;
  const means = Uint8ClampedArray.from({ length: large.length / 4 }, (_, at) => {
    const [pixel, channel] = [Math.floor(at / 3), at % 3];
    const corner = 2 * row * Math.floor(pixel / SIZE.width) + 6 * (pixel % SIZE.width) + channel;
    return [0, 3, row, row + 3].reduce((sum, step) => sum + (large[corner + step] ?? 0), 0) / 4;
  });
  return sharp(means, { raw: { ...SIZE, channels: 3 } })
    .png()
    .toBuffer();
}

const summary = ({ findings }: Report): string[] =>
  findings.map(({ selector, property, actual, expected }) => [selector, property, actual, expected].join(' ')).sort();

async function show({ open }: Suite, t: TestContext, page: string, size = SIZE): Promise<Visit> {
  const visit = await open(t, { '/': page });
  await setViewport(visit.page, size);
  return visit;
}

async function compare({ panel }: Visit, picture: Buffer | Sharp): Promise<Report> {
  await panel.upload(file('design.png', Buffer.isBuffer(picture) ? picture : await picture.toBuffer()));
  return panel.report();
}

function testEveryScale(suite: Suite, display: number): void {
  test(`fault 1: on a ${display}x display every scale is worked out, and values are in CSS pixels`, async (t) => {
    const visit = await show(suite, t, store('#words { margin-left: 8px }'));
    assert.equal(await visit.page.evaluate(() => devicePixelRatio), display);
    for (const [name, scale] of [
      ['store', 1],
      ['store@1.5', 1.5],
      ['store@2', 2],
      ['store@3', 3],
    ] as const) {
      const report = await compare(visit, drawn[name]);
      assert.deepEqual([report.fit.scale, report.findings.length], [scale, 1]);
      const { actual = '', expected = '' } = report.findings[0] ?? {};
      assert.equal(Number.parseFloat(actual) - Number.parseFloat(expected), 8);
      assert.match(await visit.panel.text('.verdict'), new RegExp(`mockup at ${scale}x`));
    }
  });
}

describe('on a 1x display', () => {
  const suite = useBrowser({});
  const check = async (t: TestContext, page: string, picture: Buffer | Sharp): Promise<Report> =>
    compare(await show(suite, t, page), picture);

  testEveryScale(suite, 1);

  test('fault 2: a component exported with 15 px to spare on one side is aligned', async (t) => {
    const visit = await show(suite, t, store());
    const { findings, fit } = await compare(visit, sharp(drawn.badge).extend({ left: 15, background: '#0000' }));
    const { x, y } = await visit.page.$eval('#badge', (badge) => badge.getBoundingClientRect().toJSON());
    assert.deepEqual([findings, fit], [[], { scale: 1, offset: { x: x - 15, y }, size: { width: 86, height: 24 } }]);
  });

  test('fault 3: what makes the page 7 px taller than the mockup is named', async (t) => {
    const report = await check(t, store('header { padding-top: 23px }'), drawn.store);
    assert.deepEqual([report.page.height, summary(report)], [607, ['header padding-top 23px 16px']]);
  });

  test('fault 4: a white logo on transparency is found moved on a dark page', async (t) => {
    const report = await check(t, logo('body { background: #111 } #logo { margin-left: 50px }'), drawn.logo);
    assert.deepEqual(summary(report), ['#logo margin-left 50px 40px']);
  });

  test('fault 5: every encoding gives the same findings, whatever the file is called', async (t) => {
    const visit = await show(suite, t, store(`${GREY} header { padding-left: 32px }`));
    const encodings = {
      'palette with transparency': sharp(drawn.grey).png({ palette: true, effort: 1 }),
      grey: opaque(drawn.grey).toColourspace('b-w'),
      interlaced: sharp(drawn.grey).png({ progressive: true }),
      'progressive JPEG, turned by EXIF': opaque(drawn.grey)
        .rotate(270)
        .withMetadata({ orientation: 6 })
        .jpeg({ progressive: true, quality: 90 }),
      WebP: sharp(drawn.grey).webp({ quality: 90 }),
      GIF: opaque(drawn.grey).gif({ effort: 1 }),
    };
    for (const [name, picture] of Object.entries(encodings)) {
      assert.deepEqual(summary(await compare(visit, picture)), ['header padding-left 32px 24px'], name);
    }
  });

  test('fault 6: a 16-bit mockup with a P3 profile matches', async (t) => {
    const wide = await opaque(drawn.store).withIccProfile('p3').toColourspace('rgb16').png().toBuffer();
    const { depth, hasProfile } = await sharp(wide).metadata();
    assert.deepEqual([depth, hasProfile], ['ushort', true]);
    const red = { left: 140, top: 440, width: 1, height: 1 };
    const levels = (picture: Sharp) => picture.extract(red).removeAlpha().raw().toBuffer();
    assert.notDeepEqual(await levels(sharp(wide, { ignoreIcc: true })), await levels(sharp(drawn.store)));
    assert.deepEqual(summary(await check(t, store(), wide)), []);
  });

  test('fault 8: a centred column is aligned in a narrower viewport, which is stated once', async (t) => {
    const visit = await show(suite, t, column, { ...SIZE, width: 1280 });
    await visit.panel.press('Settings');
    await visit.panel.fill('Page width (px)', '1280');
    const { findings, fit, notes } = await compare(visit, drawn.column);
    assert.deepEqual([findings, fit.offset.x, notes.length], [[], -80, 1]);
    assert.match(notes.join(), /1440.*1280/);
  });

  test('fault 21: text rasterised otherwise and half a pixel off passes; its size and weight do not', async (t) => {
    const resampled = await halved(drawn['shifted@2']);
    assert.deepEqual(summary(await check(t, store(), resampled)), []);
    assert.deepEqual(
      summary(await check(t, store('#greeting { font-size: 17px } #words { font-weight: 600 }'), resampled)),
      ['#greeting font-size 17px 16px', '#words font-weight 600 400'],
    );
  });

  test('fault 22: slightly different fills are each reported with both values', async (t) => {
    const faults =
      '#one { background-color: #5291aa } #two { background-color: #000 } #three { background-color: #fafafa }';
    assert.deepEqual(summary(await check(t, store(faults), opaque(drawn.store))), [
      '#one background-color #5291aa #5291dd',
      '#three background-color #fafafa #ffffff',
      '#two background-color #000000 #1a1a1a',
    ]);
  });

  test('fault 23: padding at the top and a colour far below are exactly two findings', async (t) => {
    const faults = 'header { padding-top: 24px } #order { background-color: #1f8a3b }';
    assert.deepEqual(summary(await check(t, store(faults), drawn.store)), [
      '#order background-color #1f8a3b #d62f24',
      'header padding-top 24px 16px',
    ]);
  });

  test('fault 24: a longer name is only content, and in a dynamic-text region its colour is checked', async (t) => {
    const body = BODY.replace('Jane', 'Bartholomew Featherstonehaugh');
    const kinds = ({ findings }: Report): string[] => findings.map(({ selector, kind }) => `${selector} ${kind}`);
    assert.deepEqual(kinds(await check(t, store('', body), drawn.store)), ['#greeting content']);

    for (const [color, expected] of [
      ['#222', []],
      ['#c00', ['#greeting color']],
    ] as const) {
      const visit = await show(suite, t, store(`#greeting { color: ${color} }`, body));
      await visit.panel.press('Settings');
      await (await visit.panel.find('[aria-label="Kind of region"]')).select('dynamic-text');
      await visit.panel.fill('Selector, XPath or rectangle', '#greeting');
      await visit.panel.fill('Style that its text must have', 'color: #222');
      await visit.panel.press('Add');
      const { findings } = await compare(visit, drawn.store);
      assert.deepEqual(
        findings.map(({ selector, property }) => `${selector} ${property}`),
        expected,
      );
    }
  });

  for (const mode of ['open', 'closed']) {
    test(`fault 25: a node in nested ${mode} shadow roots is named by its path, and its fix verified`, async (t) => {
      const visit = await show(suite, t, widgets(20, mode));
      await compare(visit, drawn.widgets);
      await visit.panel.run('Try fixes');
      const { suspects, fixes } = await visit.panel.report();
      assert.deepEqual(suspects[0]?.path, ['#outer', '#inner', 'b']);
      assert.deepEqual(
        fixes.map(({ property, value, verified }) => [property, value, verified]),
        [['padding-left', '8px', true]],
      );
    });
  }

  test("fault 26: a node in a bordered frame is named; another origin's frame is named as unreadable", async (t) => {
    const own = await check(t, framed(`srcdoc="${button(20)}"`), drawn.framed);
    assert.deepEqual([own.findings.length, own.suspects[0]?.path], [1, ['#story', 'b']]);

    const elsewhere = await serve({ '/': `<!doctype html>${button(20)}` });
    t.after(elsewhere.close);
    const { findings, unchecked } = await check(t, framed(`src="${elsewhere.origin}"`), drawn.framed);
    assert.deepEqual(
      [findings, unchecked.map(({ selector, reason }) => [selector, reason])],
      [[], [['#story', 'unreadable']]],
    );
  });
});

describe('on a 2x display', () => {
  testEveryScale(useBrowser({}, ['--screen-info={3840x2400 devicePixelRatio=2}']), 2);
});
