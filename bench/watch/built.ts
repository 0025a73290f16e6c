// `watchPage` finds the built workers beside itself, so the benchmarks run it from dist/.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { DIST, ROOT } from '../../scripts/shell.ts';

const outfile = join(DIST, 'watch-page.bench.mjs');
const entryPoints = ['js/node/watch-page.ts'];
await build({ absWorkingDir: ROOT, entryPoints, outfile, bundle: true, format: 'esm', platform: 'node' });

export const { watchPage }: typeof import('../../js/node/watch-page.ts') = await import(pathToFileURL(outfile).href);
