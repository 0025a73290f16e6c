import { join } from 'node:path';
import { ROOT } from '../../scripts/shell.ts';
import { finish } from './process.ts';
import type { Bench } from './row.ts';

/** Reads the table that glitch-speed.ts prints, whose first row is the baseline. */
export const benchGlitch: Bench = async () => {
  const output = await finish(join(ROOT, 'node_modules/.bin/tsx'), [join(ROOT, 'bench/glitch-speed.ts')], [0, 1]);
  const [baseline, ...frames] = [...output.matchAll(/^\| (.+?) \| ([\d.]+) \|/gm)];
  if (!baseline) throw new Error('glitch-speed.ts printed no table. Run it by itself to see why.');
  const theirs = Number(baseline[2]);
  return frames.map(([, work = '', best]) => ({
    work,
    ours: Number(best),
    peer: "GLIB's network",
    theirs,
    limit: 1 / 3,
  }));
};
