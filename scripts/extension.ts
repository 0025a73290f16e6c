// Builds the unpacked extension in dist/chrome.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { DIST, ROOT } from './shell.ts';

export const EXTENSION = join(DIST, 'chrome');

/** Classic scripts, by the name of their output. */
const SCRIPTS: Record<string, string> = {
  background: 'extension/background/main.ts',
  content: 'extension/content/main.ts',
  'game-content': 'extension/game/page/main.ts',
};

/** Modules that get a page of the same name. */
const PAGES: Record<string, string> = {
  offscreen: 'extension/offscreen/main.ts',
  panel: 'extension/panel/main.tsx',
  devtools: 'extension/devtools/main.ts',
  'devtools-panel': 'extension/devtools/panel.tsx',
  'devtools-sidebar': 'extension/devtools/sidebar.tsx',
};

const MODULES: Record<string, string> = {
  ...PAGES,
  'engine-worker': 'js/runtime/engine-worker.ts',
  'game-worker': 'extension/game/worker.ts',
};

const COPIES: Record<string, string> = {
  icons: 'extension/icons',
  'engine_bg.wasm': 'dist/wasm/engine_bg.wasm',
  'inference_bg.wasm': 'dist/wasm/inference_bg.wasm',
  'glitch.onnx': 'models/glitch.onnx',
};

function pageHtml(name: string, styled: boolean): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Pixelblame</title>
${styled ? `<link rel="stylesheet" href="${name}.css">` : ''}
<script type="module" src="${name}.js"></script>
</html>
`;
}

const readJson = (path: string): Record<string, unknown> => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

export async function buildExtension(): Promise<void> {
  const shared: BuildOptions = { absWorkingDir: ROOT, outdir: EXTENSION, bundle: true, logLevel: 'warning' };
  await build({ ...shared, entryPoints: SCRIPTS, format: 'iife', loader: { '.wasm': 'binary' } });
  const { metafile } = await build({ ...shared, entryPoints: MODULES, format: 'esm', metafile: true });
  const outputs = Object.keys(metafile.outputs);
  for (const name of Object.keys(PAGES)) {
    const styled = outputs.some((output) => output.endsWith(`/${name}.css`));
    writeFileSync(join(EXTENSION, `${name}.html`), pageHtml(name, styled));
  }
  for (const [to, from] of Object.entries(COPIES)) cpSync(join(ROOT, from), join(EXTENSION, to), { recursive: true });
  const { version, description } = readJson('package.json');
  const manifest = { ...readJson('extension/manifest.json'), version, description };
  writeFileSync(join(EXTENSION, 'manifest.json'), JSON.stringify(manifest, null, 2));
}
