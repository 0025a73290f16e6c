// Serves the demo pages, and draws the demo's mockup.
import { join } from 'node:path';
import { launchBrowser } from '../js/node/launch.ts';
import { serveFolder } from './serve.ts';
import { WWW } from './www.ts';

export const DEMO_MOCKUP = join(WWW, 'demo', 'mockup.png');

/** Serves the whole site, and resolves to the demo page's address. */
export const serveDemo = async (): Promise<string> => `${await serveFolder(WWW)}demo/`;

/** Drawn here and not committed, so that it has the fonts that the page gets on this machine. */
export async function drawDemoMockup(url: string): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
    await page.goto(url);
    await page.addStyleTag({ url: 'as-designed.css' });
    await page.screenshot({ path: DEMO_MOCKUP, fullPage: true });
  } finally {
    await browser.close();
  }
}
