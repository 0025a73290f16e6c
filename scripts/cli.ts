// Builds the npm package: the command line, the API and the matchers with their types, and the part that runs in a page.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { dependencies, peerDependencies } from '../package.json';
import { DIST, npx, ROOT } from './shell.ts';

export async function buildCli(): Promise<void> {
  // Chunks are named by their content, so earlier builds' would pile up and be packed.
  for (const name of readdirSync(DIST)) {
    if (name.endsWith('.js') || name === 'types') rmSync(join(DIST, name), { recursive: true });
  }
  const shared = { absWorkingDir: ROOT, outdir: DIST, bundle: true };
  await build({
    ...shared,
    entryPoints: { cli: 'js/node/cli.ts', index: 'js/api/index.ts', playwright: 'js/api/playwright/index.ts' },
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: Object.keys({ ...dependencies, ...peerDependencies }),
  });
  await build({
    ...shared,
    entryPoints: {
      agent: 'js/agent/main.ts',
      'watch-agent': 'js/agent/watch-agent.ts',
      'watch-worker': 'js/watch/live/worker.ts',
    },
    minify: true,
    format: 'iife',
    globalName: 'pixelblame',
    loader: { '.wasm': 'binary' },
    // The wasm bindings use it only when they are not given their module.
    logOverride: { 'empty-import-meta': 'silent' },
  });
  npx('tsc', '--project', 'js/api');
}
