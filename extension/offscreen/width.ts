// Gives a page the width of its mockup by resizing the window, and puts the window back.
import type { Displaced } from '../background/window.ts';
import { browser } from '../messaging/browser.ts';
import type { Page } from './page-link.ts';

interface Found {
  window: chrome.windows.Window;
  pageWidth: number;
  zoom: number;
  scriptsSeeScrollbar: boolean;
}

/** Frames and fractional display scales make the first try land a pixel or two off. */
const CORRECTIONS = 3;
/** Each step of a fractional display scale can skip a CSS pixel. */
const SLACK = 1;
/** This close, the window has done what it can, and zoom would do more harm than the last pixels do. */
const NEAR = 3;

/** Browsers round zoom factors and pixel ratios by less than this. */
const ZOOM_SLACK = 0.002;

/**
 * The zoom at which a CSS pixel is a whole number of device pixels. At any other, borders snap to another thickness
 * and rows drift from the mockup's.
 */
function wholePixelZoom(displayScale: number): number {
  const zoom = Math.max(1, Math.floor(displayScale + ZOOM_SLACK)) / displayScale;
  return Math.abs(zoom - 1) > ZOOM_SLACK ? zoom : 1;
}

export class PageWidth {
  /** Whether to undo what the page's resize handlers toggle at once, and not only when the window is put back. */
  unfolding = false;
  /** Whether they had left anything toggled when it last was. */
  leftFolded = false;
  readonly #tabId: number;
  readonly #onDisplaced: (displaced?: Displaced) => void;
  #found?: Found;
  #displaced?: Displaced;
  #last?: { width: number; reached: number; notes: string[] };

  /** `onDisplaced` hears of each change before it is made, and of its undoing. */
  constructor(tabId: number, onDisplaced: (displaced?: Displaced) => void) {
    this.#onDisplaced = onDisplaced;
    this.#tabId = tabId;
  }

  /** Without a width, the one that the page was found at. Resolves to notes for the report. */
  async set(page: Page, wanted: number | undefined): Promise<string[]> {
    const { width: current, pixelRatio, scriptsSeeScrollbar } = await page.measure();
    this.leftFolded = false;
    if (!this.#found) {
      if (current === (wanted ?? current) && Number.isInteger(pixelRatio) && !scriptsSeeScrollbar) return [];
      const [window, zoom] = await Promise.all([browser.windowOf(this.#tabId), browser.zoomOf(this.#tabId)]);
      this.#found = { window, zoom, pageWidth: current, scriptsSeeScrollbar };
      await page.watchFolds(this.unfolding);
    }
    const width = wanted ?? this.#found.pageWidth;
    if (this.#last?.width !== width || this.#last.reached !== current) {
      const notes = await this.#reach(page, width);
      if (scriptsSeeScrollbar && !this.#displaced) await page.announceResize();
      this.#last = { width, notes, reached: (await page.measure()).width };
    }
    return this.#last.notes;
  }

  /** Works without the page too, which may be gone by now. */
  async restore(page?: Page): Promise<void> {
    const [found, displaced] = [this.#found, this.#displaced];
    this.#found = this.#displaced = this.#last = undefined;
    if (!found) return;
    if (displaced) {
      await browser.putBack(this.#tabId, displaced);
      this.#onDisplaced();
      await page?.regainedWidth(found.pageWidth);
    } else if (found.scriptsSeeScrollbar) await page?.announceResize();
    this.leftFolded = (await page?.undoFolds()) ?? false;
  }

  async #reach(page: Page, width: number): Promise<string[]> {
    // Before the resize, which is the only moment at which many scripts measure the page.
    await page.hideScrollbars(true);
    const [present, { pixelRatio }] = await Promise.all([browser.zoomOf(this.#tabId), page.measure()]);
    const whole = wholePixelZoom(pixelRatio / present);
    if (Math.abs(present - whole) > ZOOM_SLACK) await this.#setZoom(page, whole);
    const before = (await page.measure()).width;
    let reached = await this.#resize(page, width, whole);
    const missed = (): string[] =>
      Math.abs(reached - width) > SLACK ? [`The page could be made ${reached} px wide, but not ${width} px.`] : [];
    if (Math.abs(reached - width) <= NEAR) return missed();

    const windowMoved = (await browser.windowOf(this.#tabId)).width !== this.#found?.window.width;
    if (reached === before && windowMoved) {
      await browser.putBack(this.#tabId, { window: this.#displaced?.window });
      return [`The device toolbar holds the page at ${reached} px. Set it to ${width} px, or turn it off.`];
    }
    // A whole factor draws what a high-density screen would; only a window too small has to settle for less.
    const narrowing = reached > width;
    const zoom = whole * (narrowing ? Math.ceil(reached / width) : reached / width);
    reached = await this.#setZoom(page, zoom);
    if (narrowing) reached = await this.#resize(page, width, zoom);
    const percent = Math.round(zoom * 100);
    const note = narrowing
      ? `No window is as narrow as ${width} px, so the page was zoomed to ${percent}%.`
      : `The window cannot grow to ${width} px, so the page was zoomed to ${percent}%. Thin lines may be off.`;
    return [note, ...missed()];
  }

  async #setZoom(page: Page, factor: number): Promise<number> {
    const { width } = await page.measure();
    this.#note({ zoom: this.#found?.zoom });
    await browser.zoomTab(this.#tabId, factor);
    return page.settledWidth(width);
  }

  async #resize(page: Page, width: number, zoom: number): Promise<number> {
    if ((await page.measure()).width === width) return width;
    const { id = 0, top, height = 0, width: present = 0 } = await this.#unmaximise(page);
    let { width: reached, screen } = await page.measure();
    let outer = present;
    // The right edge stays, and with it the panel and its Cancel button, unless that wastes room on the screen.
    const right = (this.#found?.window.left ?? 0) + (this.#found?.window.width ?? 0);
    // Zoom changes the viewport's height, and every `vh` with it, unless the window changes to match.
    const taller = height + Math.round((zoom - 1) * zoom * (await page.viewport()).height);
    const resize = (to: number, height: number): Promise<void> => {
      const flushLeft = screen.left + Math.min(0, screen.width - to);
      return browser.moveWindow(id, { left: Math.max(right - to, flushLeft), top, height, width: to });
    };
    for (let attempt = 0; attempt < CORRECTIONS && reached !== width; attempt++) {
      const before = reached;
      outer += Math.round((width - before) * zoom);
      // The browser refuses a window that would be more than half off the screen.
      await resize(outer, taller)
        .catch(() => resize(Math.min(outer, 2 * (screen.width - NEAR)), height))
        .catch(() => undefined);
      reached = await page.settledWidth(before, width);
      if (reached === before && Math.abs(reached - width) > NEAR) break;
    }
    return reached;
  }

  /** Resolves to the window's present width, with the place and height that it was found at. */
  async #unmaximise(page: Page): Promise<chrome.windows.Window> {
    const now = await browser.windowOf(this.#tabId);
    this.#note({ window: this.#displaced?.window ?? now });
    if (now.state === 'normal' || now.id === undefined) return now;
    const { width } = await page.measure();
    await browser.setWindowState(now.id, 'normal');
    await page.settledWidth(width);
    const bounds = await browser.windowOf(this.#tabId);
    this.#note({ window: { ...bounds, state: now.state } });
    return { ...now, width: bounds.width };
  }

  #note(change: Displaced): void {
    this.#displaced = { ...this.#displaced, ...change };
    this.#onDisplaced(this.#displaced);
  }
}
