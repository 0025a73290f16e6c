// From decoded pictures and a snapshot to ranked findings, with every trial in the page, beside the browser's capture.
import { compare } from 'pixelblame';
import { launchBrowser } from '../../js/node/launch.ts';
import { bestOf } from './best-of.ts';
import type { Bench, Row } from './row.ts';

const ROUNDS = 3;

export const benchAnalysis: Bench = async (cases) => {
  const browser = await launchBrowser();
  const rows: Row[] = [];
  try {
    for (const { name, url, viewport, mockup } of cases.filter(({ fault }) => fault !== 'identical')) {
      const page = await browser.newPage({ viewport });
      await page.goto(url);
      let ours = Infinity;
      const { capture } = await bestOf(ROUNDS, {
        capture: () => page.screenshot({ fullPage: true }),
        async whole() {
          const began = new Map<string, number>();
          await compare(page, mockup, { onProgress: (stage) => began.set(stage, performance.now()) });
          ours = Math.min(ours, performance.now() - (began.get('comparing') ?? Number.NaN));
        },
      });
      rows.push({ work: name, ours, peer: "the page's PNG capture", theirs: capture, limit: 1 });
      await page.close();
    }
    return rows;
  } finally {
    await browser.close();
  }
};
