// A page that a test has opened, in any browser. It keeps the size and the device that the test gave it.
import type { Page } from 'playwright-core';
import type { Driver } from './driver.ts';
import { injectIsolated, injectPlainly } from './inject.ts';

export async function lentPage(page: Page): Promise<Driver> {
  const context = page.context();
  const session =
    context.browser()?.browserType().name() === 'chromium' ? await context.newCDPSession(page) : undefined;
  return {
    page,
    lent: true,
    show: async () => {},
    inject: () => (session ? injectIsolated(session) : injectPlainly(page)),
    // Through Playwright, because a screenshot from our own session would reset the device that it emulates.
    screenshot: (clip) => page.screenshot({ clip, fullPage: true, scale: 'css', caret: 'initial', timeout: 0 }),
    close: async () => session?.detach().catch(() => {}),
  };
}
