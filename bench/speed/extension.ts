// From a click on Compare to the findings in the side panel, beside one capture of the same tab.
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import sharp from 'sharp';
import { launch, openPanel, setViewport } from '../tests/browser/harness.ts';
import type { Panel } from '../tests/browser/panel.ts';

/** Milliseconds, each the best of interleaved runs. */
export interface ClickTimes {
  /** With the page already as wide as the mockup. */
  compare: number;
  /** With the window first resized to the mockup's width. */
  resizing: number;
  capture: number;
}

const ROUNDS = 7;
/** Lets the browser's quota of two captures a second fill again, as it does while a user reads. */
const QUOTA_MS = 1100;
/** About what the side panel takes from a window that was as wide as the design. */
const NARROWER = 380;

async function timeClick(panel: Panel): Promise<number> {
  let time = 0;
  await panel.finish(async () => {
    time = await panel.view.evaluate(async () => {
      const [earlier, started] = [document.querySelector('.compare .verdict'), performance.now()];
      document.querySelector<HTMLElement>('.mockup .primary')?.click();
      await new Promise<void>((resolve, reject) => {
        const observer = new MutationObserver(() => {
          const shown = document.querySelector('.compare .verdict, .compare [role=alert]');
          if (!shown || shown === earlier) return;
          observer.disconnect();
          if (shown.role === 'alert') reject(new Error(shown.textContent));
          else resolve();
        });
        observer.observe(document.body, { subtree: true, childList: true });
      });
      return performance.now() - started;
    });
  });
  return time;
}

const timeCapture = (panel: Panel): Promise<number> =>
  panel.view.evaluate(async () => {
    const started = performance.now();
    await chrome.tabs.captureVisibleTab({ format: 'png' });
    return performance.now() - started;
  });

/** The viewport gets the size of the mockup, which should be a 1x picture of a page of one screen. */
export async function timeCompareClick(url: string, mockupPath: string): Promise<ClickTimes> {
  const { width, height } = await sharp(mockupPath).metadata();
  const chromium = await launch('--screen-info={2560x1440}');
  try {
    const page = (await chromium.browser.pages())[0] as Page;
    await page.goto(url);
    const panel = await openPanel(chromium, page);
    await setViewport(page, { width, height });
    await panel.upload(mockupPath);
    const best = { compare: Infinity, resizing: Infinity, capture: Infinity };
    async function measure(name: keyof ClickTimes, time: (panel: Panel) => Promise<number>): Promise<void> {
      await setViewport(page, { width: name === 'resizing' ? width - NARROWER : width });
      await pause(QUOTA_MS);
      best[name] = Math.min(best[name], Math.round(await time(panel)));
    }
    for (let round = 0; round < ROUNDS; round++) {
      await measure('resizing', timeClick);
      await measure('capture', timeCapture);
      await measure('compare', timeClick);
    }
    return best;
  } finally {
    await chromium.browser.close();
  }
}
