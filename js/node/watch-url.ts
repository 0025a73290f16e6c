// Opens a game in a tab of its own, and watches it for a while.
import { setTimeout } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { BrowserOptions } from '../api/options.ts';
import { PixelblameError } from '../runtime/failure.ts';
import type { CssSize } from '../runtime/generated/protocol.ts';
import type { Recording } from '../watch/recording.ts';
import { playAtRandom } from './random-play.ts';
import { openTab } from './tab.ts';
import { visit } from './visit.ts';
import { type PageWatch, type WatchPageOptions, watchPage } from './watch-page.ts';
import { withinLimit } from './within-limit.ts';

export interface WatchUrlOptions extends BrowserOptions, Omit<WatchPageOptions, 'canvas'> {
  seconds: number;
  /** Plays at random, from this seed. */
  seed?: number;
  selector?: string;
  viewport?: CssSize;
  waitFor?: string;
}

const DEFAULT_VIEWPORT: CssSize = { width: 960, height: 540 };
/** However long the model takes to load, it gets this long to look. */
const LEAST_MODEL_SECONDS = 3;

/** Waits for `seconds` of watching, and refuses a recording in which nothing was seen. */
export async function watchFor(watch: PageWatch, seconds: number): Promise<Recording> {
  const done = new AbortController();
  const wait = (time: number) => setTimeout(time * 1000, undefined, { signal: done.signal });
  const watched = Promise.all([wait(seconds), watch.ready.then(() => wait(Math.min(seconds, LEAST_MODEL_SECONDS)))]);
  await Promise.race([watched, watch.failed]).finally(() => done.abort());
  const recording = await watch.stop();
  if (recording.frames > 0 || recording.events.length > 0) return recording;
  const message =
    'The canvas drew no frame while it was watched. Check that the game runs by itself, or give it input.';
  throw new PixelblameError('capture-failed', message);
}

/** A random click may hit a link. The game may reload itself, but the tab goes nowhere else. */
async function stayOnPage(page: Page): Promise<void> {
  const { origin, pathname } = new URL(page.url());
  page.on('popup', (popup) => popup.close().catch(() => {}));
  await page.route(
    (url) => url.origin !== origin || url.pathname !== pathname,
    (route) => {
      const request = route.request();
      const leaves = request.isNavigationRequest() && request.frame() === page.mainFrame();
      return leaves ? route.fulfill({ status: 204 }) : route.fallback();
    },
  );
}

export async function watchUrl(url: URL, options: WatchUrlOptions): Promise<Recording> {
  const { seconds, seed, selector, viewport = DEFAULT_VIEWPORT, waitFor, timeoutSeconds = 60 } = options;
  const { page, close } = await openTab(url, options);
  const done = new AbortController();
  try {
    await page.setViewportSize(viewport);
    // The checks run in workers of the page, which its policy could forbid.
    await (await page.context().newCDPSession(page)).send('Page.setBypassCSP', { enabled: true });
    await visit(page, { url, waitFor, timeoutSeconds });
    if (seed !== undefined) {
      await stayOnPage(page);
      // Whatever stops the input stops the watching too, and is reported there.
      playAtRandom(page, viewport, seed, done.signal).catch(() => {});
    }
    const canvas = selector === undefined ? undefined : page.locator(`css=${selector}`);
    const watching = watchPage(page, { ...options, canvas }).then((watch) => watchFor(watch, seconds));
    return await withinLimit(seconds + 2 * timeoutSeconds, watching);
  } finally {
    done.abort();
    await close();
  }
}
