// The shipped build in a real browser: a real toolbar click, a real side panel, and no emulated viewport.
import { join } from 'node:path';
import type { Browser, Extension, Page, Target } from 'puppeteer-core';
import type { CssRect, CssSize } from '../../js/runtime/generated/protocol.ts';
import { launchWithExtension } from '../../scripts/extension-browser.ts';
import { FOLDER, save } from '../cli/harness.ts';
import { PATIENCE_MS, Panel } from './panel.ts';

export interface Chromium {
  browser: Browser;
  extension: Extension;
}

export interface Visit {
  page: Page;
  panel: Panel;
}

/** With the side panel open, the page in this window is narrower than any desktop mockup. */
export function launch(...args: string[]): Promise<Chromium> {
  return launchWithExtension({
    protocolTimeout: 2 * PATIENCE_MS,
    // The side panel takes its room in one step, so that there is a moment at which it is known to have.
    args: ['--animation-duration-scale=0', '--screen-info={1920x1200}', '--window-size=1200,760', ...args],
  });
}

/** Clicks the toolbar icon. */
export async function openPanel({ browser, extension }: Chromium, page: Page): Promise<Panel> {
  const earlier = new Set(browser.targets());
  const isPanel = (target: Target): boolean => !earlier.has(target) && target.url().includes('/panel.html');
  await extension.triggerAction(page);
  const panel = new Panel(await (await browser.waitForTarget(isPanel, { timeout: PATIENCE_MS })).asPage());
  // It has reached the page, or says why it cannot.
  await panel.find('.compare :is(.mockup, .baseline:enabled, [role=alert])');
  // The panel can have drawn its view before the page has made room for it.
  await until(async () => {
    const panelWidth = await panel.view.evaluate(() => innerWidth);
    return panelWidth > 0 && page.evaluate((panelWidth) => innerWidth + panelWidth <= outerWidth, panelWidth);
  });
  return panel;
}

/** A new tab on `url` with the side panel open. */
export async function visit(chromium: Chromium, url: string): Promise<Visit> {
  const page = await chromium.browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url, { waitUntil: 'domcontentloaded' });
  return { page, panel: await openPanel(chromium, page) };
}

/** Resizes the window until the page's viewport has these sides. */
export async function setViewport(page: Page, size: Partial<CssSize>): Promise<void> {
  const session = await page.createCDPSession();
  const { windowId, bounds } = await session.send('Browser.getWindowForTarget');
  const now = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  const wanted = { ...now, ...size };
  const grown = (side: keyof CssSize): number => (bounds[side] ?? 0) + wanted[side] - now[side];
  await session.send('Browser.setWindowBounds', {
    windowId,
    bounds: { width: grown('width'), height: grown('height') },
  });
  await page.waitForFunction(({ width, height }) => innerWidth === width && innerHeight === height, {}, wanted);
  await session.detach();
}

/** Saves a file for the panel to be given, and returns its path. */
export const file = (name: string, content: string | Uint8Array): string => join(FOLDER, save(name, content));

/** The boxes of what Pixelblame draws on the page, which only the debugging protocol can see. */
export async function drawn(page: Page, selector: string): Promise<CssRect[]> {
  const session = await page.createCDPSession();
  const { root } = await session.send('DOM.getDocument', { depth: 3, pierce: true });
  const hosts = root.children?.at(-1)?.children?.filter(({ localName }) => localName.startsWith('pixelblame-')) ?? [];
  const rects: CssRect[] = [];
  for (const { backendNodeId } of hosts.flatMap((host) => host.shadowRoots ?? [])) {
    const { object } = await session.send('DOM.resolveNode', { backendNodeId });
    const { result } = await session.send('Runtime.callFunctionOn', {
      objectId: object.objectId,
      functionDeclaration: `function (selector) {
        return [...this.querySelectorAll(selector)].map((box) => box.getBoundingClientRect().toJSON());
      }`,
      arguments: [{ value: selector }],
      returnByValue: true,
    });
    rects.push(...result.value);
  }
  await session.detach();
  return rects;
}

/** Resolves to the first truthy answer, for what happens in the browser with no event to tell of it. */
export async function until<Value>(ask: () => Promise<Value>): Promise<NonNullable<Value>> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`This never came true: ${ask}`);
}
