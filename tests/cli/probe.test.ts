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

const LAYOUTS = `<!doctype html><h1>Title <em>word</em></h1>
  <div class="side" style="float: left; width: 90px; height: 60px"><b>Aside</b></div>
  <p style="height: 80px">Text that flows <i>around</i> the <b>float</b></p>
  <div class="row" style="display: flex"><div><p><em>One</em></p></div><div><p><b>Two</b></p></div></div>
  <div><div style="height: 40px"><span class="pin" style="position: absolute; top: 5px; right: 5px"><b>Pin</b></span></div></div>
  <table width="400"><tr><td><b>A</b></td><td><i>B</i></td></tr><tr><th><b>C</b></th><td><i>D</i></td></tr></table>`;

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
const page =
  (headers, html = HTML) =>
  (response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', ...headers })
      .end(`${html}<script src="/probe.js"></script>`);
const { origin } = await serve({
  '/probe.js': script,
  '/open': page({}),
  '/layouts': page({}, LAYOUTS),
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

test('a trial gives every box the place that the browser does', async (t) => {
  const { wrong, moved } = await inPage(
    t,
    '/layouts',
    `bundle.createProbe().then((probe) => {
      const { nodes } = probe.ask('snapshot');
      const [wrong, sheet] = [[], document.head.appendChild(document.createElement('style'))];
      let moved = 0;
      for (const selector of ['h1', '.side', '.row', '.row > *', 'td:first-child', 'body', 'em', '.pin']) {
        for (const [property, value] of [['padding-top', '13px'], ['width', '150px'], ['margin-left', '21px'],
          ['display', 'flex'], ['font-size', '23px'], ['text-align', 'right'], ['float', 'right']]) {
          const rects = nodes.map(({ rect }) => Object.values(rect));
          const changes = probe.ask({ measure: { patches: [{ node: 0, selector, property, value }], redraw: [] } }).nodes;
          for (let at = 0; at < changes.length; at += 5, moved++) rects[changes[at]] = changes.slice(at + 1, at + 5);
          sheet.textContent = selector + '{' + property + ':' + value + '!important}';
          rects.forEach((rect, node) => {
            const { x, y, width, height } = probe.element(node).getBoundingClientRect();
            if ([x, y, width, height].some((side, at) => Math.abs(side - rect[at]) > 0.1)) wrong.push([sheet.textContent, node]);
          });
          sheet.textContent = '';
        }
      }
      return { wrong, moved };
    })`,
  );
  assert.deepEqual(wrong, []);
  assert.ok(moved > 500);
});
