// Builds the extension for each browser: unpacked in dist/chrome and dist/firefox, and zipped for their stores.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { zipSync } from 'fflate';
import { DIST, ROOT } from './shell.ts';

export const EXTENSION = join(DIST, 'chrome');
export const FIREFOX_EXTENSION = join(DIST, 'firefox');

/** Each has a background script and a part of the manifest under its name. */
const BROWSERS = { chromium: EXTENSION, firefox: FIREFOX_EXTENSION };

/** Classic scripts, by the name of their output. */
const SCRIPTS: Record<string, string> = {
  content: 'extension/content/main.ts',
  'game-content': 'extension/game/page/main.ts',
  'watch-content': 'extension/watch/content.ts',
  'watch-tap': 'extension/watch/tap.ts',
  'watch-worker': 'js/watch/live/worker.ts',
};

/** Modules that get a page of the same name. */
const PAGES: Record<string, string> = {
  offscreen: 'extension/offscreen/main.ts',
  panel: 'extension/panel/main.tsx',
};

/** Firefox's DevTools cannot reach a content script, which these need. */
const DEVTOOLS_PAGES: Record<string, string> = {
  devtools: 'extension/devtools/main.ts',
  'devtools-panel': 'extension/devtools/panel.tsx',
  'devtools-sidebar': 'extension/devtools/sidebar.tsx',
};

const MODULES: Record<string, string> = {
  'engine-worker': 'js/runtime/engine-worker.ts',
  'game-worker': 'js/game/worker.ts',
};

const COPIES: Record<string, string> = {
  icons: 'extension/icons',
  LICENSE: 'LICENSE',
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

const readJson = (path: string) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));

function manifestFor(browser: string): object {
  const { version, description } = readJson('package.json');
  const [shared, own] = [readJson('extension/manifest.json'), readJson(`extension/manifest.${browser}.json`)];
  return { ...shared, ...own, permissions: [...shared.permissions, ...(own.permissions ?? [])], version, description };
}

async function buildFor(browser: string, outdir: string): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  const shared: BuildOptions = { absWorkingDir: ROOT, outdir, bundle: true, logLevel: 'warning' };
  await build({
    ...shared,
    entryPoints: { ...SCRIPTS, background: `extension/background/${browser}.ts` },
    format: 'iife',
    loader: { '.wasm': 'binary' },
    // A page parses these on the user's first click.
    minify: true,
    // The wasm bindings use it only when they are not given their module.
    logOverride: { 'empty-import-meta': 'silent' },
    // In Firefox no page's policy keeps a content script from compiling WebAssembly.
    external: browser === 'firefox' ? ['*/probe_translated.js'] : [],
  });
  const pages = browser === 'firefox' ? PAGES : { ...PAGES, ...DEVTOOLS_PAGES };
  const { metafile } = await build({ ...shared, entryPoints: { ...pages, ...MODULES }, format: 'esm', metafile: true });
  const outputs = Object.keys(metafile.outputs);
  for (const name of Object.keys(pages)) {
    const styled = outputs.some((output) => output.endsWith(`/${name}.css`));
    writeFileSync(join(outdir, `${name}.html`), pageHtml(name, styled));
  }
  for (const [to, from] of Object.entries(COPIES)) cpSync(join(ROOT, from), join(outdir, to), { recursive: true });
  writeFileSync(join(outdir, 'manifest.json'), JSON.stringify(manifestFor(browser), null, 2));
}

export async function buildExtension(): Promise<void> {
  for (const [browser, folder] of Object.entries(BROWSERS)) await buildFor(browser, folder);
}

export const zipOf = (browser: string): string => join(DIST, `pixelblame-${browser}.zip`);

/** A store's reviewer rebuilds the package and compares, so no date of ours goes into it. */
const ZIP_DATE = '2000-01-01T00:00';

export function buildZips(): void {
  for (const [browser, folder] of Object.entries(BROWSERS)) {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(join(folder, name)).isFile())
      .sort()
      .map((name) => [name.replaceAll(sep, '/'), readFileSync(join(folder, name))]);
    writeFileSync(zipOf(browser), zipSync(Object.fromEntries(files), { mtime: ZIP_DATE }));
  }
}
