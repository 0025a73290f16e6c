// The changed-pixel mask, from pixels that are already in memory, on one thread of Chromium.
import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import binaryen from 'binaryen';
import { build } from 'esbuild';
import { launchBrowser } from '../../js/node/launch.ts';
import { serveFolder } from '../../scripts/serve.ts';
import { ROOT } from '../../scripts/shell.ts';
import { WASM } from '../../scripts/wasm.ts';
import type { Times } from './mask-race.ts';
import type { Bench, Row } from './row.ts';

const VECTORS_A_TURN = 8;
const loads = Array.from(
  { length: VECTORS_A_TURN },
  (_, at) => `(local.set $any (v128.or (local.get $any) (v128.xor
    (v128.load offset=${16 * at} (local.get $at))
    (v128.load offset=${16 * at} (i32.add (local.get $at) (local.get $length))))))`,
);

/** The least that any diff must do: read every byte of two buffers that lie one after the other. */
const ONE_PASS = `(module (import "bench" "memory" (memory 1))
  (func (export "differs") (param $length i32) (result i32) (local $at i32) (local $any v128)
    (loop $more
      ${loads.join('\n')}
      (br_if $more (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const ${16 * VECTORS_A_TURN}))) (local.get $length))))
    (v128.any_true (local.get $any))))`;

export const benchMask: Bench = async (cases, folder) => {
  const entryPoints = [join(ROOT, 'bench/speed/mask-race.ts')];
  await build({ entryPoints, outdir: folder, bundle: true, format: 'esm' });
  writeFileSync(join(folder, 'pass.wasm'), binaryen.parseText(ONE_PASS).emitBinary());
  writeFileSync(join(folder, 'index.html'), '<!doctype html>');
  cpSync(join(WASM, 'engine_bg.wasm'), join(folder, 'engine_bg.wasm'));

  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    // An isolated page has a clock that is good to microseconds, not to a tenth of a millisecond.
    const isolation = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
    await page.goto(await serveFolder(folder, isolation));
    const rows: Row[] = [];
    for (const { name: work, fault, mockup, screenshot } of cases) {
      const race = `race('${basename(mockup)}', '${basename(screenshot)}')`;
      const times = await page.evaluate<Times>(`import('./mask-race.js').then(({ race }) => ${race})`);
      const { ours, pass, pixelmatch, blazediff } = times;
      const peer = pixelmatch < blazediff ? 'pixelmatch' : '@blazediff/core';
      rows.push({ work, ours, peer, theirs: Math.min(pixelmatch, blazediff), limit: fault === 'shifted' ? 1 / 3 : 1 });
      if (fault !== 'shifted') rows.push({ work, ours, peer: 'one SIMD pass', theirs: pass, limit: 1.3 });
    }
    return rows;
  } finally {
    await browser.close();
  }
};
