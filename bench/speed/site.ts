// The site, from dropping two files to its verdict, beside what a page would do with the browser's decoder and a peer.
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { launchBrowser } from '../../js/node/launch.ts';
import { serveFolder } from '../../scripts/serve.ts';
import { ROOT } from '../../scripts/shell.ts';
import { WWW } from '../../scripts/www.ts';
import type { Bench, Row } from './row.ts';

export const benchSite: Bench = async (cases, folder) => {
  await build({ entryPoints: [join(ROOT, 'bench/speed/site-race.ts')], outdir: folder, bundle: true, format: 'esm' });
  const files = await serveFolder(folder, { 'access-control-allow-origin': '*' });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ bypassCSP: true });
    await page.goto(`${await serveFolder(WWW)}#pictures`);
    const rows: Row[] = [];
    for (const { name, mockup, screenshot } of cases.filter(({ fault }) => fault === 'shifted')) {
      const race = `race('${files}${basename(mockup)}', '${files}${basename(screenshot)}')`;
      const times = await page.evaluate<Pick<Row, 'ours' | 'theirs'>>(
        `import('${files}site-race.js').then(({ race }) => ${race})`,
      );
      rows.push({ work: name, peer: 'canvas and pixelmatch', ...times });
    }
    return rows;
  } finally {
    await browser.close();
  }
};
