// From a click on Compare to the findings in the side panel, beside one capture of the same tab.
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { launch, openPanel, setViewport } from '../../tests/browser/harness.ts';
import type { Panel } from '../../tests/browser/panel.ts';
import type { Case } from './cases.ts';
import type { Bench, Row } from './row.ts';

const ROUNDS = 5;
const LIMIT = 2.5;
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

interface Setting {
  name: string;
  /** A page that has a script is watched for changes. */
  scripted?: boolean;
  /** The window has to be resized to the mockup's width. */
  narrow?: boolean;
}

async function race({ name, url, mockup, viewport }: Case, settings: Setting[]): Promise<Row[]> {
  const chromium = await launch('--screen-info={2560x1440}');
  try {
    const page = (await chromium.browser.pages())[0] as Page;
    await page.goto(url);
    const panel = await openPanel(chromium, page);
    await setViewport(page, viewport);
    await panel.upload(mockup);
    const rows: Row[] = [];
    for (const { name: setting, scripted, narrow } of settings) {
      if (scripted) await page.addScriptTag({ content: '0' });
      await setViewport(page, { width: viewport.width - (narrow ? NARROWER : 0) });
      let [ours, theirs] = [Infinity, Infinity];
      for (let round = 0; round < ROUNDS; round++) {
        await pause(QUOTA_MS);
        ours = Math.min(ours, await timeClick(panel));
        await pause(QUOTA_MS / 2);
        theirs = Math.min(theirs, await timeCapture(panel));
      }
      rows.push({
        work: name + setting,
        ours,
        peer: 'one `captureVisibleTab`',
        theirs,
        limit: narrow ? undefined : LIMIT,
      });
    }
    return rows;
  } finally {
    await chromium.browser.close();
  }
}

export const benchExtension: Bench = async (cases) => {
  const rows: Row[] = [];
  for (const one of cases.filter(({ size, fault }) => size === 'small' && fault !== 'shifted')) {
    const more = [
      { name: ', window resized', narrow: true },
      { name: ', with a script', scripted: true },
    ];
    rows.push(...(await race(one, [{ name: '' }, ...(one.fault === 'identical' ? [] : more)])));
  }
  return rows;
};
