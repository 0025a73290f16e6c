// Bundles the command line: dist/cli.js, a chunk for each command, and the part that runs in the page.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { dependencies } from '../package.json';
import { DIST, ROOT } from './shell.ts';

export async function buildCli(): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['js/node/cli.ts'],
    outdir: DIST,
    chunkNames: 'cli-[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: Object.keys(dependencies),
    metafile: true,
  });
  for (const name of readdirSync(DIST)) {
    if (/^cli-.+-\w{8}\.js$/.test(name) && !metafile.outputs[`dist/${name}`]) rmSync(join(DIST, name));
  }
  await build({
    absWorkingDir: ROOT,
    entryPoints: { agent: 'js/node/in-page/agent.ts' },
    outdir: DIST,
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'pixelblame',
    loader: { '.wasm': 'binary' },
  });
}
