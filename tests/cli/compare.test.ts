import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import sharp from 'sharp';
import { fingerprint } from '../../js/runtime/history.ts';
import { writeMockupFile } from '../../js/runtime/mockup-file.ts';
import { assertRefused, compare, drawMockups, FOLDER, pixelblame, save, serve } from './harness.ts';

const CSS = `body { margin: 0; font: 16px/24px sans-serif }
  main { width: 600px; margin: auto; padding: 40px 0 900px }
  #buy { width: 200px; padding: 12px; border-radius: 8px; color: #fff; background: #2563eb }`;
const BODY = '<main><h1>Walking boots</h1><p>Dry feet on every path.</p><div id="buy">Add to basket</div></main>';
const FAULT = '#buy { background: #16a34a }';
const shop = (css = '', after = '') => `<!doctype html><style>${CSS}${css}</style>${BODY}${after}`;

const rows = Array.from({ length: 170 }, (_, row) => `<p id="row${row}">Row ${row}</p>`).join('');
const list = (css = '') =>
  `<!doctype html><style>p { height: 100px; margin: 0; font-size: 30px } ${css}</style>${rows}`;

const SABOTAGE = `Element.prototype.getBoundingClientRect = JSON.stringify = getComputedStyle = () => { throw 0 };
  WebAssembly = undefined`;

await drawMockups(800, { 'shop.png': shop(), 'list.png': list() });
const { origin } = await serve({
  '/right': shop(),
  '/wrong': shop(FAULT),
  '/list': list('#row169 { color: #d00 }'),
  '/guarded': (response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "script-src 'unsafe-inline'" })
      .end(shop(FAULT, `<script>${SABOTAGE}</script>`)),
  '/fetching': `<!doctype html><style>${CSS}</style><body><script>
    fetch('/part').then(() => fetch('/part')).then((r) => r.text()).then((html) => { document.body.innerHTML = html })</script>`,
  '/part': BODY,
  '/hostile': shop(FAULT).replaceAll('buy', 'buy\u009b2J\u202e'),
});

test('a right page matches, at the width of its mockup', async () => {
  const { verdict, viewport, findings } = await compare(`${origin}/right`, 'shop.png');
  assert.deepEqual(
    { verdict, viewport, findings },
    { verdict: 'match', viewport: { width: 800, height: 800 }, findings: [] },
  );
});

test('a wrong page is described, and drawn with its findings', async () => {
  const outputs = ['--picture', 'found.png', '--report', 'found.html'];
  const { status, stdout } = await pixelblame(['compare', `${origin}/wrong`, 'shop.png', ...outputs]);
  assert.equal(status, 1);
  assert.match(stdout, /^Differs {2}1 finding .*\n\n 1\. #buy/);
  const pixels = await sharp(join(FOLDER, 'found.png')).removeAlpha().raw().toBuffer();
  assert.ok(pixels.includes(Buffer.from('e11d48'.repeat(100), 'hex')), 'an outline runs along the button');
  assert.match(
    readFileSync(join(FOLDER, 'found.html'), 'utf8'),
    /1 difference.*<code>#buy<.*<img src="data:image\/png/s,
  );
});

test("neither a page's CSP nor its scripts get in the way", async () => {
  assert.equal((await compare(`${origin}/guarded`, 'shop.png')).suspects[0]?.selector, '#buy');
});

test('a page that fetches its content is compared once it has it', async () => {
  assert.equal((await compare(`${origin}/fetching`, 'shop.png')).verdict, 'match');
});

test('a fault below 16,384 px is the only finding', async () => {
  const { findings } = await compare(`${origin}/list`, 'list.png');
  assert.deepEqual(
    findings.map(({ suspects }) => suspects[0]?.selector),
    ['#row169'],
  );
});

test('a local page has its stylesheets, and cannot read other files', async () => {
  mkdirSync(join(FOLDER, 'site'));
  save('shared.css', CSS);
  save('private.txt', 'private');
  const snoop = `const request = new XMLHttpRequest(); request.open('GET', '../private.txt', false); request.send();
    document.body.innerHTML = request.responseText`;
  save(
    'site/index.html',
    `<!doctype html><link rel="stylesheet" href="../shared.css">${BODY}<script>${snoop}</script>`,
  );
  assert.equal((await compare('site', 'shop.png')).verdict, 'match');
});

test('control characters from a page never reach the terminal', async () => {
  const { stdout } = await pixelblame(['compare', `${origin}/hostile`, 'shop.png']);
  assert.match(stdout, /2J\\u202e/);
  assert.doesNotMatch(stdout.replaceAll('\n', ''), /[\p{Cc}\p{Bidi_Control}]/u);
});

test("the extension's export brings its picture, its settings and what was accepted", async () => {
  const picture = `data:image/png;base64,${readFileSync(join(FOLDER, 'shop.png'), 'base64')}`;
  const entry = {
    page: 'https://shop.example/wrong',
    name: 'shop.png',
    picture,
    settings: { method: 'websee' as const },
  };
  const exported = (accepted: string[]) =>
    save('saved.json', writeMockupFile([800, 390].map((breakpoint) => ({ ...entry, breakpoint, accepted }))));

  assertRefused(await pixelblame(['compare', `${origin}/wrong`, exported([])]), /--viewport.*800 px.*390 px/);
  const first = await compare(`${origin}/wrong`, exported([]), '--viewport', '800x800');
  assert.deepEqual([first.method, first.verdict], ['websee', 'differs']);
  const second = await compare(`${origin}/wrong`, exported(first.findings.map(fingerprint)), '--viewport', '800x800');
  assert.deepEqual([second.verdict, second.suspects, second.notes], ['match', [], ['Left out: 1 accepted finding.']]);
});
