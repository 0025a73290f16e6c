// Builds the site in dist/www. Its addresses are all relative, so it can be served from any folder.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { DIST, ROOT } from './shell.ts';

export const WWW = join(DIST, 'www');

/** By the name of their output. */
const MODULES: Record<string, string> = {
  main: 'www/app/main.tsx',
  'diff-worker': 'www/app/pictures/worker.ts',
  'engine-worker': 'js/runtime/engine-worker.ts',
  'game-worker': 'js/game/worker.ts',
  'video-worker': 'www/app/glitches/video-worker.ts',
  'game/main': 'www/game/main.tsx',
};

const COPIES: Record<string, string> = {
  'index.html': 'www/index.html',
  demo: 'www/demo',
  'game/index.html': 'www/game/index.html',
  'icon.svg': 'extension/icons/icon.svg',
  'agent.js': 'dist/agent.js',
  'engine_bg.wasm': 'dist/wasm/engine_bg.wasm',
  'inference_bg.wasm': 'dist/wasm/inference_bg.wasm',
  'glitch.onnx': 'models/glitch.onnx',
};

export async function buildWww(): Promise<void> {
  for (const [to, from] of Object.entries(COPIES)) cpSync(join(ROOT, from), join(WWW, to), { recursive: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: MODULES,
    outdir: WWW,
    bundle: true,
    minify: true,
    format: 'esm',
    // Safari has no `using` yet.
    supported: { using: false },
    logLevel: 'warning',
  });
}
