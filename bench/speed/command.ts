// Whole processes, from start to exit.
import { join } from 'node:path';
import { DIST, ROOT } from '../../scripts/shell.ts';
import { bestOf } from './best-of.ts';
import { finish } from './process.ts';
import type { Bench, Row } from './row.ts';

const ROUNDS = 3;

export const benchCommand: Bench = async (cases, folder) => {
  const rows: Row[] = [];
  for (const { name, fault, url, viewport, mockup } of cases) {
    const size = `${viewport.width}x${viewport.height}`;
    const command = [join(DIST, 'cli.js'), 'compare', url, mockup, '--viewport', size, '--json'];
    const script = [join(ROOT, 'bench/speed/screenshot.mjs'), url, size, join(folder, 'bare.png')];
    const { ours, bare } = await bestOf(ROUNDS, {
      ours: () => finish(process.execPath, command, [fault === 'identical' ? 0 : 1]),
      bare: () => finish(process.execPath, script),
    });
    rows.push({ work: name, ours, peer: 'a bare Playwright screenshot', theirs: bare, limit: 1.5 });
  }
  return rows;
};
