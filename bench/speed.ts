// npm run bench [name]...: our speed beside the peers'. It exits with status 1 if a target is missed.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBrowser } from '../scripts/browser.ts';
import { benchAnalysis } from './speed/analysis.ts';
import { prepareCases } from './speed/cases.ts';
import { benchCommand } from './speed/command.ts';
import { benchExtension } from './speed/extension.ts';
import { benchFix } from './speed/fix.ts';
import { benchGlitch } from './speed/glitch.ts';
import { benchMask } from './speed/mask.ts';
import { benchMatcher } from './speed/matcher.ts';
import { benchPng } from './speed/png.ts';
import { type Bench, isShort, table } from './speed/row.ts';
import { benchSite } from './speed/site.ts';

const BENCHES: Record<string, [title: string, Bench]> = {
  mask: ['Changed pixels, from pixels in memory', benchMask],
  png: ['PNG bytes to regions', benchPng],
  analysis: ['Align, diff, cluster and rank', benchAnalysis],
  command: ['`pixelblame compare`, whole process', benchCommand],
  fix: ['`--fix`, on the judge', benchFix],
  glitch: ['One game frame, in CPU time', benchGlitch],
  extension: ['The extension, click to findings', benchExtension],
  matcher: ['`toMatchMockup`', benchMatcher],
  site: ['The site, two files to a verdict', benchSite],
};

const named = process.argv.slice(2);
const chosen = (named.length > 0 ? named : Object.keys(BENCHES)).map((name) => {
  const bench = BENCHES[name];
  if (!bench) throw new Error(`There is no bench "${name}". There are ${Object.keys(BENCHES).join(', ')}.`);
  return bench;
});

await ensureBrowser();
const folder = mkdtempSync(join(tmpdir(), 'pixelblame-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const hardware = `${cpus().length} cores of ${cpus()[0]?.model}`;
console.log(`Milliseconds, the best of interleaved runs. Node ${process.versions.node}, ${hardware}.`);

const cases = await prepareCases(folder);
for (const [title, bench] of chosen) {
  const rows = await bench(cases, folder);
  console.log(`\n### ${title}\n\n${table(rows)}`);
  if (rows.some(isShort)) process.exitCode = 1;
}
console.log(`\nThe load average over the last five minutes was ${loadavg()[1]?.toFixed(1)}.`);
// The pages' servers would keep the process alive.
process.exit();
