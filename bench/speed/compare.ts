// Whole processes, from start to exit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { DIST, ROOT } from '../../scripts/shell.ts';
import { bestOf } from './best-of.ts';
import { FAULTS, servePage } from './page.ts';

const ROUNDS = 5;

async function node(expectedStatus: number, ...args: string[]): Promise<void> {
  const [status] = await once(spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'inherit'] }), 'exit');
  if (status !== expectedStatus) throw new Error(`node ${args.join(' ')} ended with status ${status}`);
}

export async function benchCompare(folder: string): Promise<object> {
  const [right, wrong] = [await servePage(''), await servePage(FAULTS['shifted 8 px'])];
  const mockup = join(folder, 'mockup.png');
  const compare = (status: number, url: string, ...flags: string[]) =>
    node(status, join(DIST, 'cli.js'), 'compare', url, mockup, '--json', ...flags);
  try {
    const times = await bestOf(ROUNDS, {
      'a bare Playwright screenshot': () => node(0, join(ROOT, 'bench/speed/screenshot.mjs'), right.url, mockup),
      'compare, identical': () => compare(0, right.url),
      'compare, shifted 8 px': () => compare(1, wrong.url),
      'compare --fix, shifted 8 px': () => compare(1, wrong.url, '--fix'),
      'compare --method websee, shifted 8 px': () => compare(1, wrong.url, '--method', 'websee'),
    });
    return Object.fromEntries(Object.entries(times).map(([name, time]) => [name, { time: Math.round(time) }]));
  } finally {
    right.close();
    wrong.close();
  }
}
