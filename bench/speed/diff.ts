import { join } from 'node:path';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { launchBrowser } from '../../js/node/launch.ts';
import { FAULTS, servePage } from './page.ts';

const SIZES = [
  { width: 1920, height: 1080 },
  { width: 1440, height: 8000 },
];

async function screenshot(tab: Page, css: string, size: { width: number; height: number }): Promise<string> {
  const server = await servePage(css);
  try {
    await tab.setViewportSize({ width: size.width, height: 1080 });
    await tab.goto(server.url);
    // The page's sections are repeated until they fill the tall picture.
    await tab.evaluate(async (height) => {
      const sections = [...document.querySelectorAll('section')];
      while (document.body.scrollHeight < height) document.body.append(...sections.map((one) => one.cloneNode(true)));
      await Promise.allSettled([...document.images].map((image) => image.decode()));
    }, size.height);
    return (await tab.screenshot({ fullPage: true, clip: { x: 0, y: 0, ...size } })).toString('base64');
  } finally {
    server.close();
  }
}

export async function benchDiff(folder: string): Promise<object> {
  const outfile = join(folder, 'race.js');
  const entryPoints = [new URL('race.ts', import.meta.url).pathname];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    globalName: 'bench',
    loader: { '.wasm': 'binary' },
    logLevel: 'error',
  });

  const browser = await launchBrowser();
  try {
    const [tab, track] = [await browser.newPage(), await browser.newPage()];
    await track.addScriptTag({ path: outfile });
    const rows: Record<string, unknown> = {};
    for (const size of SIZES) {
      const original = await screenshot(tab, '', size);
      for (const [name, css] of Object.entries(FAULTS)) {
        const changed = css ? await screenshot(tab, css, size) : original;
        rows[`${size.width}×${size.height}, ${name}`] = await track.evaluate(`bench.race('${original}', '${changed}')`);
      }
    }
    return rows;
  } finally {
    await browser.close();
  }
}
