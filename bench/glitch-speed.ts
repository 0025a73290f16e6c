// Times one frame beside GLIB's network on onnxruntime-web, in one Chromium page, on one thread.
// Usage: tsx bench/glitch-speed.ts [model.onnx]
import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { launchBrowser } from '../js/node/launch.ts';
import { ensureBrowser } from '../scripts/browser.ts';
import { ROOT } from '../scripts/shell.ts';
import { WASM } from '../scripts/wasm.ts';
import { serve } from '../tests/cli/harness.ts';
import { PAPER_INPUT, paperNetwork } from './glitch-paper-network.ts';
import type { Contenders } from './glitch-speed-page.ts';

const WARM_UP_ROUNDS = 10;
const ROUNDS = 40;
/** A frame may take at most this share of the baseline's time. */
const TARGET = 1 / 3;

const entryPoints = [join(ROOT, 'bench/glitch-speed-page.ts')];
const [bundle] = buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles;
const typed = (type: string, body: Uint8Array | undefined) => (response: ServerResponse) =>
  response.writeHead(200, { 'content-type': type }).end(body);
const wasm = (...path: string[]) => typed('application/wasm', readFileSync(join(...path)));
const site = await serve({
  '/': '<!doctype html>',
  '/page.js': typed('text/javascript', bundle?.contents),
  '/ort.wasm': wasm(ROOT, 'node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm'),
  '/engine.wasm': wasm(WASM, 'engine_bg.wasm'),
  '/tract.wasm': wasm(WASM, 'inference_bg.wasm'),
  '/paper.onnx': typed('application/octet-stream', paperNetwork()),
  '/glitch.onnx': typed('application/octet-stream', readFileSync(process.argv[2] ?? join(ROOT, 'models/glitch.onnx'))),
});

await ensureBrowser();
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  await page.goto(site.origin);
  const contenders = await page.evaluateHandle<Contenders>(
    `import('/page.js').then((m) => m.prepare([${PAPER_INPUT}]))`,
  );
  const names = await contenders.evaluate((all) => Object.keys(all));

  // The thread's own clock, since other work on the machine would count against the slower contender.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadMilliseconds = async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN);
  };

  const times = new Map(names.map((name): [string, number[]] => [name, []]));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [name, taken] of times) {
      const start = await threadMilliseconds();
      await contenders.evaluate(async (all, chosen) => void (await all[chosen]?.()), name);
      if (round >= 0) taken.push((await threadMilliseconds()) - start);
    }
  }

  const results = [...times].map(([name, taken]) => {
    taken.sort((a, b) => a - b);
    return { name, best: Math.min(...taken), median: taken[ROUNDS / 2] ?? Number.NaN };
  });
  const baseline = results[0]?.best ?? Number.NaN;
  console.log(`Chromium ${browser.version()}, CPU milliseconds over ${ROUNDS} interleaved rounds\n`);
  console.log('| One frame | Best | Median | Share of the baseline |\n|---|---|---|---|');
  for (const { name, best, median } of results) {
    console.log(`| ${name} | ${best.toFixed(1)} | ${median.toFixed(1)} | ${(best / baseline).toFixed(2)} |`);
  }
  if (!results.slice(1).every(({ best }) => best <= TARGET * baseline)) {
    console.error(`\nA frame takes more than ${TARGET.toFixed(2)} of the baseline's time.`);
    process.exitCode = 1;
  }
} finally {
  await browser.close();
  await site.close();
}
