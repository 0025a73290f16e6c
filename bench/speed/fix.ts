// What --fix adds, on the judge's cases.
import { join } from 'node:path';
import { ROOT } from '../../scripts/shell.ts';
import { finish } from './process.ts';
import type { Bench } from './row.ts';

const CASES = 6;

async function median(...flags: string[]): Promise<number> {
  const judge = [join(ROOT, 'bench/judge/main.js'), '--suite', 'exact', '--cases', String(CASES), ...flags];
  return 1000 * Number(/medianSeconds=([\d.]+)/.exec(await finish(process.execPath, judge))?.[1]);
}

export const benchFix: Bench = async () => [
  {
    work: `Median of ${CASES} cases`,
    theirs: await median(),
    ours: await median('--fix'),
    peer: 'without --fix',
    limit: 3,
  },
];
