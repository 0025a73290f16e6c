// The probe as WebAssembly and as its translation, in a real page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { launchBrowser } from '../../js/node/launch.ts';
import { ROOT } from '../../scripts/shell.ts';
import { serve } from './harness.ts';

// Enough to make the module's memory grow, which the translation has to imitate.
const ROWS = Array.from({ length: 4000 }, (_, row) => `<li style="order: ${row}">Row <b>${row}</b></li>`).join('');
const HTML = `<!doctype html><style>li { padding: 2px; transition: all 9s } .pane { height: 90px; overflow: auto }</style>
  <div class="pane"><ul>${ROWS.slice(0, 2000)}</ul></div><ol>${ROWS}</ol>`;

const { outputFiles } = await build({
  absWorkingDir: ROOT,
  entryPoints: ['js/runtime/probe.ts'],
  bundle: true,
  format: 'iife',
  globalName: 'bundle',
  footer: { js: 'globalThis.bundle = bundle' },
  loader: { '.wasm': 'binary' },
  write: false,
});
const script = (response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(outputFiles[0].text);
const page = (headers) => (response) =>
  response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(`${HTML}<script src="/probe.js"></script>`);
const { origin } = await serve({
  '/probe.js': script,
  '/open': page({}),
  '/strict': page({ 'content-security-policy': "script-src 'self'" }),
});

async function inPage(t, path: string, work) {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const tab = await browser.newPage();
  await tab.goto(origin + path);
  return tab.evaluate(work);
}

test('both builds give the same snapshot', async (t) => {
  const read = `bundle.createProbe().then(async (probe) => ({
    compiles: await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).then(() => true, () => false),
    snapshot: JSON.stringify({ ...probe.ask('snapshot'), url: '' }),
  }))`;
  const [open, strict] = [await inPage(t, '/open', read), await inPage(t, '/strict', read)];
  assert.deepEqual([open.compiles, strict.compiles], [true, false]);
  assert.ok(JSON.parse(open.snapshot).nodes.length > 8000);
  assert.ok(open.snapshot === strict.snapshot);
});

test('a trial measures a change and leaves no trace', async (t) => {
  const { moved, before, after } = await inPage(
    t,
    '/open',
    `bundle.createProbe().then((probe) => {
      const pane = document.querySelector('.pane');
      pane.scrollTop = 300;
      const state = () => [document.documentElement.outerHTML.length, document.adoptedStyleSheets.length,
        document.getAnimations().length, pane.scrollTop, document.body.offsetHeight];
      const before = state();
      probe.ask('snapshot');
      const patches = [['li', 'padding', '9px'], ['ul', 'display', 'none']]
        .map(([selector, property, value]) => ({ node: 0, selector, property, value }));
      const moved = probe.ask({ measure: { patches, redraw: [] } }).nodes.length;
      probe.dispose();
      return { moved, before, after: state() };
    })`,
  );
  assert.ok(moved > 8000);
  assert.deepEqual(after, before);
});
