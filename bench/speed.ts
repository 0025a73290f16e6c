// npm run bench [diff] [compare]: our speed beside the peers', on one real page.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBrowser } from '../scripts/browser.ts';
import { benchCompare } from './speed/compare.ts';
import { benchDiff } from './speed/diff.ts';

const BENCHES: Record<string, (folder: string) => Promise<object>> = { diff: benchDiff, compare: benchCompare };

await ensureBrowser();
const folder = mkdtempSync(join(tmpdir(), 'pixelblame-bench-'));
try {
  const named = process.argv.slice(2);
  for (const name of named.length > 0 ? named : Object.keys(BENCHES)) {
    const bench = BENCHES[name];
    if (!bench) throw new Error(`There is no bench "${name}". There are ${Object.keys(BENCHES).join(' and ')}.`);
    console.log(`\n${name}: milliseconds, the best of interleaved runs`);
    console.table(await bench(folder));
  }
} finally {
  rmSync(folder, { recursive: true });
}
