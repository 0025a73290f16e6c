// Builds the demo pages in dist/www.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { DIST, ROOT } from './shell.ts';

export const WWW = join(DIST, 'www');

export async function buildWww(): Promise<void> {
  for (const path of ['demo', 'game/index.html']) cpSync(join(ROOT, 'www', path), join(WWW, path), { recursive: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: ['www/game/main.tsx'],
    outdir: join(WWW, 'game'),
    bundle: true,
    format: 'esm',
    logLevel: 'warning',
  });
}
