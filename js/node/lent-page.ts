// A page that a test has opened, in any browser. It keeps the size and the device that the test gave it.
import { isDeepStrictEqual } from 'node:util';
import type { CDPSession, Page } from 'playwright-core';
import type { CssRect } from '../runtime/generated/protocol.ts';
import type { Driver } from './driver.ts';
import { injectIsolated, injectPlainly } from './inject.ts';

/** Where a PNG's header has its width, which its height follows. */
const PNG_SIZE_AT = 16;

/** A barely compressed screenshot, if `area` is just what the viewport shows, at one pixel for each CSS pixel. */
async function copyViewport(session: CDPSession, area: CssRect): Promise<Buffer | undefined> {
  const { pageX, pageY, clientWidth, clientHeight, scale } = (await session.send('Page.getLayoutMetrics'))
    .cssVisualViewport;
  if (!isDeepStrictEqual({ x: pageX, y: pageY, width: clientWidth, height: clientHeight }, area) || scale !== 1) return;
  const png = Buffer.from((await session.send('Page.captureScreenshot', { optimizeForSpeed: true })).data, 'base64');
  const fits = png.readUInt32BE(PNG_SIZE_AT) === area.width && png.readUInt32BE(PNG_SIZE_AT + 4) === area.height;
  return fits ? png : undefined;
}

export async function lentPage(page: Page): Promise<Driver> {
  const context = page.context();
  const session =
    context.browser()?.browserType().name() === 'chromium' ? await context.newCDPSession(page) : undefined;
  return {
    page,
    lent: true,
    show: async () => {},
    inject: () => (session ? injectIsolated(session) : injectPlainly(page)),
    async screenshot(clip, kept) {
      const copy = session && !kept ? await copyViewport(session, clip) : undefined;
      // Through Playwright, because a clipped screenshot from our own session would reset the device that it emulates.
      return copy ?? page.screenshot({ clip, fullPage: true, scale: 'css', caret: 'initial', timeout: 0 });
    },
    close: async () => session?.detach().catch(() => {}),
  };
}
