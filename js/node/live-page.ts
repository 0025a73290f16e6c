// One page in a Playwright browser, as the engine's host needs it.
import type { Browser, CDPSession, Page } from 'playwright-core';
import { PixelblameError } from '../runtime/failure.ts';
import type { Conditions, CssRect, CssSize, ProbeRequest, Report, Tile } from '../runtime/generated/protocol.ts';
import { type CallAgent, injectAgent } from './isolated-world.ts';
import { confineToFolder } from './local-files.ts';
import { type Visit, visit } from './visit.ts';

/** Some of Chromium's drawing back ends repeat a screenshot's top after 16,384 rows. */
const MAX_TILE_HEIGHT = 16_000;

export class LivePage {
  #agent?: Promise<CallAgent>;
  #viewport: CssSize;
  /** Once set it stays so: fixed backgrounds are drawn differently without it, and captures must be alike. */
  #beyondViewport = false;
  #interruption?: PixelblameError;
  readonly #page: Page;
  readonly #session: CDPSession;
  readonly #visit: Visit;

  private constructor(page: Page, session: CDPSession, visit: Visit, viewport: CssSize) {
    this.#page = page;
    this.#session = session;
    this.#visit = visit;
    this.#viewport = viewport;
    page.on('crash', () => {
      const message = 'The page crashed the browser tab, probably for lack of memory. Compare a part with --selector.';
      this.#interruption = new PixelblameError('capture-failed', message);
    });
  }

  /** A blank tab. The page is loaded by the first `prepare`, when its width is known. */
  static async open(browser: Browser, visit: Visit, viewport: CssSize): Promise<LivePage> {
    // The viewport is set on our own session: a screenshot resets what another session emulates.
    const context = await browser.newContext({ viewport: null, acceptDownloads: false });
    if (visit.url.protocol === 'file:') await confineToFolder(context, visit.url);
    const page = await context.newPage();
    return new LivePage(page, await context.newCDPSession(page), visit, viewport);
  }

  async prepare(width = this.#viewport.width): Promise<Conditions> {
    const { height } = this.#viewport;
    this.#viewport = { width, height };
    this.#beyondViewport = false;
    const metrics = { width, height, screenWidth: width, screenHeight: height, deviceScaleFactor: 1, mobile: false };
    await this.#guarded(this.#session.send('Emulation.setDeviceMetricsOverride', metrics));
    if (!this.#agent) await visit(this.#page, this.#visit);
    return this.#call('rest');
  }

  async capture(area: CssRect): Promise<Tile[]> {
    const [left, top] = [Math.floor(area.x), Math.floor(area.y)];
    const [right, bottom] = [Math.ceil(area.x + area.width), Math.ceil(area.y + area.height)];
    const tiles: Tile[] = [];
    for (let y = top; y < bottom; y += MAX_TILE_HEIGHT) {
      const part = { x: left, y, width: right - left, height: Math.min(MAX_TILE_HEIGHT, bottom - y) };
      tiles.push({ area: part, png: await this.#screenshot(part, true) });
    }
    return tiles;
  }

  async ask(request: ProbeRequest): Promise<unknown> {
    const { answer, failure } = await this.#call('ask', request);
    if (failure) throw new PixelblameError(failure.code, failure.message);
    return answer;
  }

  /** The page with the findings outlined and numbered, as a PNG. */
  async picture({ findings, page }: Report): Promise<Uint8Array> {
    await this.#call('outline', findings);
    return this.#screenshot({ x: 0, y: 0, ...page }, false);
  }

  async #screenshot(area: CssRect, optimizeForSpeed: boolean): Promise<Uint8Array> {
    this.#beyondViewport ||= area.x + area.width > this.#viewport.width || area.y + area.height > this.#viewport.height;
    const options = { optimizeForSpeed, captureBeyondViewport: this.#beyondViewport, clip: { ...area, scale: 1 } };
    const { data } = await this.#guarded(this.#session.send('Page.captureScreenshot', options));
    return Buffer.from(data, 'base64');
  }

  #call: CallAgent = (method, ...args) => {
    this.#agent ??= this.#inject();
    return this.#guarded(this.#agent.then((call) => call(method, ...args)));
  };

  async #inject(): Promise<CallAgent> {
    this.#session.on('Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId) this.#interruption = navigated(` to ${frame.unreachableUrl ?? frame.url}`);
    });
    await this.#session.send('Page.enable');
    return injectAgent(this.#session);
  }

  /** Limits the time that `work` may take, and names the real cause if the page went away under it. */
  async #guarded<Result>(work: Promise<Result>): Promise<Result> {
    const { timeoutSeconds } = this.#visit;
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      const message = `The page did not answer in ${timeoutSeconds} s. Check for a script that hangs, or raise --timeout.`;
      timer = setTimeout(() => reject(new PixelblameError('capture-failed', message)), timeoutSeconds * 1000);
    });
    try {
      const result = await Promise.race([work, late]);
      if (this.#interruption) throw this.#interruption;
      return result;
    } catch (error) {
      throw this.#interruption ?? explain(error as Error);
    } finally {
      clearTimeout(timer);
    }
  }
}

const navigated = (where: string): PixelblameError =>
  new PixelblameError(
    'navigated',
    `The page navigated${where} during the comparison. Give the address where it ends up, or use --wait-for.`,
  );

function explain(error: Error): PixelblameError {
  if (error instanceof PixelblameError) return error;
  // A call into the old document can fail before the news of the new one arrives.
  if (
    /context|navigated|Could not find object|Not attached/.test(error.message) &&
    !/browser has been closed/.test(error.message)
  ) {
    return navigated('');
  }
  return new PixelblameError('capture-failed', `The browser failed (${error.message.split('\n')[0]}). Try again.`);
}
