// A tab that is opened for one comparison, and driven over the DevTools protocol.
import type { BrowserOptions } from '../api/options.ts';
import type { CssSize } from '../runtime/generated/protocol.ts';
import type { Driver } from './driver.ts';
import { injectIsolated } from './inject.ts';
import { openTab } from './tab.ts';
import { type Visit, visit } from './visit.ts';
import { withinLimit } from './within-limit.ts';

/** The tab stays blank until it is first shown, when its width is known. */
export async function ownTab(where: Visit, viewport: CssSize, browser: BrowserOptions): Promise<Driver> {
  const { page, close } = await openTab(where.url, browser);
  const session = await page
    .context()
    .newCDPSession(page)
    .catch((error: Error) => close().then(() => Promise.reject(error)));
  let shown: CssSize | undefined;
  /** Once set it stays so: fixed backgrounds are drawn differently without it, and captures must be alike. */
  let beyondViewport = false;

  return {
    page,
    lent: false,
    close,
    inject: () => injectIsolated(session),
    async show(width = viewport.width) {
      const { height } = viewport;
      const metrics = { width, height, screenWidth: width, screenHeight: height, deviceScaleFactor: 1, mobile: false };
      // On our own session, because a screenshot resets what another session emulates.
      await withinLimit(where.timeoutSeconds, session.send('Emulation.setDeviceMetricsOverride', metrics));
      if (!shown) await visit(page, where);
      shown = { width, height };
      beyondViewport = false;
    },
    async screenshot(area, kept) {
      const { width, height } = shown ?? viewport;
      beyondViewport ||= area.x + area.width > width || area.y + area.height > height;
      const options = { optimizeForSpeed: !kept, captureBeyondViewport: beyondViewport, clip: { ...area, scale: 1 } };
      return Buffer.from((await session.send('Page.captureScreenshot', options)).data, 'base64');
    },
  };
}
