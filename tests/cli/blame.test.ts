// The default method on one small shop, with one kind of fault or mockup at a time.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import sharp from 'sharp';
import { launchBrowser } from '../../js/node/launch.ts';
import { compare, drawMockups, FOLDER, save, serve } from './harness.ts';

const CSS = `:root { --inset: 16px }
  body { margin: 0; font: 16px/24px "Liberation Sans", Arial, sans-serif; color: #333; background: #fff }
  header { padding: 20px 40px; background: #14213d; color: #fff }
  h1 { margin: 0; font-size: 28px }
  main { padding: 24px 40px }
  .cards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 20px }
  .card { padding-top: var(--inset); padding-inline: 16px; border: 1px solid #ccd; border-radius: 12px }
  .card h2 { margin: 0; font-size: 20px }
  #terms { padding: 16px; background: #fff }
  #order { display: inline-block; padding: 12px 28px; color: #fff; background: #5291dd }`;
const GOODS = ['Walking boots', 'Rain jacket', 'Wool socks', 'Head torch', 'Camp stove', 'Water filter'];
const BODY = `<header><h1>Fell and Fjord</h1></header><main>
  <p id="intro">Equipment for weekends in the hills, chosen by people who have carried it.</p>
  <div class="cards">${GOODS.map((name, at) => `<div class="card"><h2>${name}</h2><p>From ${19 + at * 13} pounds</p></div>`).join('')}</div>
  <p id="greeting">Welcome back, Jane</p>
  <div id="terms"><p id="returns">Returns are free for thirty days, whatever the reason may be.</p></div>
  <a id="order">Order today</a></main><footer style="height: 500px"></footer>`;
const shop = (css = '', body = BODY) => `<!doctype html><style>${CSS}${css}</style>${body}`;

const routes: Record<string, string> = {};
const { origin } = await serve(routes);
function at(html: string): string {
  const path = `/${Object.keys(routes).length}`;
  routes[path] = html;
  return origin + path;
}

const TICKS = `.card { position: relative }
  .card::after { content: ""; position: absolute; top: 20px; right: 20px; width: 14px; height: 14px; background: teal }`;
const ROW = '#terms { display: flex; gap: 24px; border: 1px solid #999 } #terms > * { background: #eef; margin: 0 }';
const withNote = BODY.replace('</div>\n  <a', '<p>Ask us for a label.</p></div><a');

await drawMockups(1024, {
  'shaded.png': shop('.card { box-shadow: 0 4px 12px rgb(0 0 0 / 0.25) }'),
  'ticked.png': shop(TICKS),
  'row.png': shop(ROW, withNote),
  'serif.png': shop('main { font-family: "Liberation Serif", serif }'),
  'shop.png': shop(),
  'bordered.png': shop('#terms { border: 1px solid #ddd; padding: 15px }'),
  'inset.png': shop('#terms { padding-left: 40px } #returns { font-weight: 700 }'),
});
const browser = await launchBrowser();
for (const scale of [1.5, 2, 3]) {
  const page = await browser.newPage({ viewport: { width: 1024, height: 800 }, deviceScaleFactor: scale });
  await page.setContent(shop());
  save(`shop@${scale}.png`, await page.screenshot({ fullPage: true }));
  if (scale === 2) save('card@2.png', await page.locator('.card').nth(4).screenshot());
}
await browser.close();
await sharp(join(FOLDER, 'shop@2.png')).jpeg({ quality: 85 }).toFile(join(FOLDER, 'shop@2.jpg'));

const summary = (report) =>
  report.findings.map(({ selector, property, actual, expected }) => [selector, property, actual, expected].join(' '));

test('a shared rule is one finding, and its fix is verified and traced to its custom property', async () => {
  const report = await compare(at(shop(':root { --inset: 24px }')), 'shop.png', '--fix');
  assert.deepEqual(summary(report), ['.card padding-top 24px 16px']);
  assert.equal(report.findings[0].affected, 6);
  assert.ok(report.findings[0].pushed >= 4);
  assert.deepEqual(report.fixes, [
    {
      selector: '.card',
      property: 'padding-top',
      value: '16px',
      verified: true,
      source: { rule: '.card', variable: '--inset' },
    },
  ]);
});

test('a fault below a shift is found, and nothing else is', async () => {
  const report = await compare(at(shop('header { padding-top: 28px } #order { background: #5291aa }')), 'shop@2.jpg');
  assert.deepEqual(report.findings.map(({ selector, property }) => `${selector} ${property}`).sort(), [
    '#order background-color',
    'header padding-top',
  ]);
});

for (const [css, finding] of [
  ['#intro { font-size: 17px }', '#intro font-size 17px 16px'],
  ['#returns { font-weight: 600 }', '#returns font-weight 600 400'],
  ['#intro { color: #555 }', '#intro color #555555 #333333'],
  ['#terms { background: #fafafa }', '#terms background-color #fafafa #ffffff'],
]) {
  test(`a small fault is found in a 2x export: ${css}`, async () => {
    assert.deepEqual(summary(await compare(at(shop(css)), 'shop@2.png')), [finding]);
  });
}

test('a faint border that the page lacks is found', async () => {
  const { findings } = await compare(at(shop()), 'bordered.png');
  assert.deepEqual(summary({ findings }), ['#terms border none 1px solid #dddddd']);
});

test('declarations that were left out are worked out from the picture', async () => {
  const report = await compare(at(shop()), 'inset.png', '--fix');
  assert.deepEqual(summary(report).sort(), ['#returns font-weight 400 700', '#terms padding-left 16px 40px']);
  assert.ok(report.fixes.every(({ verified }) => verified));
});

const verdicts = (report) => report.findings.map(({ selector, property, verified }) => [selector, property, verified]);

test('a shadow that the page lacks is given in CSS', async () => {
  const report = await compare(at(shop()), 'shaded.png', '--fix');
  assert.deepEqual(verdicts(report), [['.card', 'box-shadow', true]]);
  assert.match(report.findings[0].expected, /^rgba\(0, 0, 0, 0\.2\d\) 0px 4px 1[02]px/);
});

test('a misplaced `::after` is moved back', async () => {
  const { fixes } = await compare(at(shop(TICKS.replace('top: 20px', 'top: 9px'))), 'ticked.png', '--fix');
  assert.deepEqual(
    fixes.map(({ selector, property, value, verified }) => [selector, property, value, verified]),
    [['.card::after', 'top', '20px', true]],
  );
});

test('a row that has become a column is one finding', async () => {
  const report = await compare(at(shop(`${ROW} #terms { flex-direction: column }`, withNote)), 'row.png');
  assert.deepEqual(summary(report), ['#terms flex-direction column row']);
});

test('a font that was left out is set once, on what holds the text', async () => {
  const report = await compare(at(shop()), 'serif.png', '--fix');
  assert.deepEqual(verdicts(report), [['main', 'font-family', true]]);
});

test('a heading that one card lacks is missing beside its text', async () => {
  const { findings } = await compare(at(shop('', BODY.replace('<h2>Camp stove</h2>', ''))), 'shop@2.png');
  assert.deepEqual(
    findings.map(({ kind, suspects }) => [kind, suspects[0].text]),
    [['missing', 'From 71 pounds']],
  );
});

for (const [file, scale] of [
  ['shop@1.5.png', 1.5],
  ['shop@2.jpg', 2],
  ['shop@3.png', 3],
] as const) {
  test(`${file} matches, with its scale worked out`, async () => {
    const { findings, fit, viewport } = await compare(at(shop()), file);
    assert.deepEqual([summary({ findings }), fit.scale, viewport.width], [[], scale, 1024]);
  });
}

test('a component is placed on the page, and the rest is named as unchecked', async () => {
  const page = at(shop('.card:nth-child(5) h2 { color: #c00 } #order { background: #000 }'));
  const report = await compare(page, 'card@2.png', '--viewport', '1024x800');
  assert.equal(report.fit.scale, 2);
  assert.deepEqual(
    report.findings.map(({ property, suspects }) => [property, suspects[0].text]),
    [['color', 'Camp stove']],
  );
  assert.ok(report.unchecked.some(({ reason }) => reason === 'outside-mockup'));
});

test('other words can be accepted while their colour stays checked', async () => {
  const body = BODY.replace('Welcome back, Jane', 'Good morning to you, Bartholomew');
  const kinds = async (css: string, ...flags: string[]) =>
    (await compare(at(shop(css, body)), 'shop.png', ...flags)).findings.map(({ kind }) => kind);
  assert.deepEqual(await kinds(''), ['content']);
  assert.deepEqual(await kinds('#greeting { color: #d00 }', '--ignore-content'), ['color']);
});

test('a tolerance accepts a small shift', async () => {
  const page = at(shop('#greeting { margin-left: 3px }'));
  assert.deepEqual(summary(await compare(page, 'shop.png')), ['#greeting margin-left 3px 0px']);
  assert.equal((await compare(page, 'shop.png', '--tolerance', '3')).verdict, 'match');
});

test('a node inside nested shadow roots is named by its path', async () => {
  const widget = (padding: number) =>
    shop(
      '',
      `<div id="outer"><template shadowrootmode="open"><p>Basket</p><span id="inner"><template shadowrootmode="open">
        <style>b { display: inline-block; padding: ${padding}px; background: #fc0 }</style><b>Check out</b>
      </template></span></template></div>${BODY}`,
    );
  await drawMockups(1024, { 'widget.png': widget(8) });
  const { suspects, fixes } = await compare(at(widget(20)), 'widget.png', '--fix');
  assert.deepEqual(suspects[0].path, ['#outer', '#inner', 'b']);
  assert.ok(fixes.length > 0 && fixes.every(({ value, verified }) => value === '8px' && verified));
});

for (const [css, finding] of [
  ['#terms { background: #fff; border: 2px dashed #333 }', '#terms border-style dashed solid'],
  ['#badge { position: static }', '#badge position static relative'],
]) {
  test(`what no reading explains is guessed, and proved by capture: ${css}`, async () => {
    const base = `#terms { border: 2px solid #333 } #badge { position: relative; width: 200px; height: 60px; margin: 0 }
      #badge::after { content: ''; position: absolute; top: 8px; right: 8px; width: 14px; height: 14px; background: #c00 }`;
    const body = BODY.replace('<a id', '<p id="badge">Basket</p><a id');
    await drawMockups(1024, { 'guessed.png': shop(base, body) });
    const report = await compare(at(shop(base + css, body)), 'guessed.png', '--fix');
    assert.equal(summary(report)[0], finding);
    assert.ok(report.fixes.length > 0 && report.fixes.every(({ verified }) => verified));
  });
}

test('a declaration that a shared rule lacks is one finding, on that rule', async () => {
  await drawMockups(1024, { 'tinted.png': shop('.card { background: #e8f0ff }') });
  const { findings } = await compare(at(shop()), 'tinted.png');
  assert.deepEqual(summary({ findings }), ['.card background-color #ffffff #e8f0ff']);
  assert.equal(findings[0].affected, 6);
});

test('a box that should be faded is one finding, whatever colours are in it', async () => {
  const body = BODY.replace(
    '<a id="order">Order today</a>',
    '<div id="sold"><p>Sold out</p><a id="order">Order today</a></div>',
  );
  await drawMockups(1024, { 'faded.png': shop('#sold { opacity: 0.5 }', body) });
  assert.deepEqual(summary(await compare(at(shop('', body)), 'faded.png')), ['#sold opacity 1 0.5']);
});
