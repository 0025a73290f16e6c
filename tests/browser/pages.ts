// The pages that the extension's tests visit, and a record of a page that shows whether it was left as found.
import { join } from 'node:path';
import { after, before, type TestContext } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import type { Page } from 'puppeteer-core';
import { drawMockups, FOLDER, serve } from '../cli/harness.ts';
import { type Chromium, launch, until, type Visit, visit } from './harness.ts';

/** Wider than the page is beside the panel, so that the extension has to resize the window. */
export const WIDTH = 1024;

export const mockup = (name: string): string => join(FOLDER, name);

export function html(css: string, body: string): string {
  return `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>body { margin: 0; font: 16px/24px sans-serif; color: #222 } h2, p { margin: 0 }</style>
<style id="own">${css}</style><body>${body}`;
}

/** Numbered rows 100 px tall, no two alike, so that a row lost or repeated in a capture shows. */
export function rows(count: number, first = 0): string {
  const row = (at: number): string =>
    `<div id="row${at}" style="height: 100px; background: hsl(${(at * 47) % 360} 60% 90%)">Row ${at}</div>`;
  return Array.from({ length: count }, (_, at) => row(first + at)).join('');
}

const SHOP = `section { max-width: 900px; height: 640px; margin: auto; padding: 20px; box-sizing: border-box }
  .button { width: 160px; margin: 200px 0 0 auto; padding: 12px; background-color: #2456d6; color: #fff }`;

/** Three screens of a centred column, with a button on each. */
export function shop(faults = ''): string {
  const section = (id: string): string =>
    `<section><h2>How to ${id}</h2><p>Some words on how to ${id}.</p><div class="button" id="${id}">Go and ${id}</div></section>`;
  return html(SHOP + faults, ['look', 'choose', 'buy'].map(section).join(''));
}

export const WRONG_BUTTON = '#buy { background-color: #d62f24 }';

export interface Suite {
  chromium(): Chromium;
  /** Serves `routes`, and opens `/` with the side panel. Each visit has an origin, and so mockups, of its own. */
  open(test: TestContext, routes: Parameters<typeof serve>[0]): Promise<Visit & { origin: string }>;
}

/** Draws the mockups and starts one browser for the tests of a file or a `describe`. */
export function useBrowser(mockups: Record<string, string>, args: string[] = [], width = WIDTH): Suite {
  let chromium: Chromium;
  const servers: { close(): Promise<void> }[] = [];
  before(async () => {
    if (Object.keys(mockups).length > 0) await drawMockups(width, mockups);
    chromium = await launch(...args);
  });
  after(async () => {
    await chromium.browser.close();
    await Promise.all(servers.map((server) => server.close()));
  });
  return {
    chromium: () => chromium,
    async open(test, routes) {
      const server = await serve(routes);
      servers.push(server);
      const opened = await visit(chromium, `${server.origin}/`);
      test.after(async () => void (opened.page.isClosed() || (await opened.page.close())));
      return { ...opened, origin: server.origin };
    },
  };
}

/** Everything of a page that a run changes, less Pixelblame's own elements. */
export function condition(page: Page): Promise<object> {
  return page.evaluate(() => ({
    markup: document.documentElement.outerHTML.replace(/<pixelblame-.*?<\/pixelblame-\w+>/g, ''),
    sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
    animations: document.getAnimations().map(({ playState, playbackRate }) => [playState, playbackRate]),
    view: [innerWidth, innerHeight, document.documentElement.clientWidth, devicePixelRatio, scrollX, scrollY],
    focus: document.activeElement?.id,
  }));
}

/** For where nothing in the panel tells that the page has been put back. */
export const returnsTo = (page: Page, found: object): Promise<boolean> =>
  until(async () => isDeepStrictEqual(await condition(page), found));

export const backgroundOf = (page: Page, selector: string): Promise<string> =>
  page.$eval(selector, (element) => getComputedStyle(element).backgroundColor);

export const hasOwnElements = (page: Page): Promise<boolean> =>
  page.evaluate(() => document.documentElement.outerHTML.includes('<pixelblame-'));

/** Makes a page's capture take a minute on any machine, so that a test can interrupt it at leisure. */
export const ENDLESS = '<div id="endless" style="height: 80000px"></div>';

/** Resolves once a capture has scrolled the page. */
export async function midCapture(page: Page): Promise<void> {
  await page.waitForFunction(() => document.querySelector('pixelblame-marker') && scrollY > 0, { polling: 'mutation' });
}
