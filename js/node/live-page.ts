// One page in a Playwright browser, as the engine's host needs it.
import type { Locator } from 'playwright-core';
import { type AgentLine, RemoteAgent } from '../agent/line.ts';
import { PixelblameError } from '../runtime/failure.ts';
import type { Conditions, CssRect, ProbeRequest, Report, Tile } from '../runtime/generated/protocol.ts';
import type { Driver } from './driver.ts';
import { selectorsOf } from './locators.ts';
import { withinLimit } from './within-limit.ts';

/** Some of Chromium's drawing back ends repeat a screenshot's top after 16,384 rows. */
const MAX_TILE_HEIGHT = 16_000;

export class LivePage {
  #line?: Promise<AgentLine>;
  readonly #agent = new RemoteAgent((method, args) => {
    this.#line ??= this.#driver.inject();
    return this.#guarded(this.#line.then((line) => line(method, args)));
  });
  readonly #driver: Driver;
  readonly #timeoutSeconds: number;
  readonly #locators: Map<string, Locator>;

  /** Each of the `locators` may stand where the engine takes a selector, written as its `toString` gives it. */
  constructor(driver: Driver, timeoutSeconds: number, locators: Locator[] = []) {
    this.#driver = driver;
    this.#timeoutSeconds = timeoutSeconds;
    this.#locators = new Map(locators.map((locator) => [String(locator), locator]));
  }

  get browser(): string {
    const browser = this.#driver.page.context().browser();
    return browser ? `${browser.browserType().name()} ${browser.version()}` : 'unknown';
  }

  async prepare(width: number | undefined): Promise<Conditions> {
    await this.#driver.show(width);
    return this.#agent.call('rest');
  }

  async capture(area: CssRect): Promise<Tile[]> {
    const [left, top] = [Math.floor(area.x), Math.floor(area.y)];
    const inset = (await this.#agent.call('inset')) ?? { left: 0, width: Number.POSITIVE_INFINITY };
    const [right, bottom] = [Math.min(Math.ceil(area.x + area.width), inset.width), Math.ceil(area.y + area.height)];
    const tiles: Tile[] = [];
    for (let y = top; y < bottom; y += MAX_TILE_HEIGHT) {
      const part = { x: left, y, width: right - left, height: Math.min(MAX_TILE_HEIGHT, bottom - y) };
      const png = await this.#guarded(this.#driver.screenshot({ ...part, x: left + inset.left }, false));
      tiles.push({ area: part, png });
    }
    return tiles;
  }

  async ask(request: ProbeRequest): Promise<unknown> {
    const locator = typeof request === 'object' && 'select' in request && this.#locators.get(request.select.query);
    if (!locator) return this.#agent.ask(request);
    // Resolved only now, because bringing the page to rest may have added elements.
    const queries = await this.#guarded(selectorsOf(locator));
    return (await Promise.all(queries.map((query) => this.#agent.ask({ select: { query } })))).flat();
  }

  /** The page with the findings outlined and numbered, as a PNG. */
  async picture({ findings, page }: Report): Promise<Uint8Array> {
    await this.#agent.call('outline', findings);
    return this.#guarded(this.#driver.screenshot({ x: 0, y: 0, ...page }, true));
  }

  async close(): Promise<void> {
    // It fails only where the document has gone or hangs, and then there is nothing to put back.
    if (this.#driver.lent && this.#line) await this.#agent.call('leave').catch(() => {});
    await this.#driver.close();
  }

  /** Limits the time that `work` may take, and names the real cause if the page went away under it. */
  async #guarded<Result>(work: Promise<Result>): Promise<Result> {
    const { page } = this.#driver;
    let onCrash = (): void => {};
    const crash = new Promise<never>((_, reject) => {
      const message = 'The page crashed the browser tab, probably for lack of memory. Compare a smaller page.';
      onCrash = () => reject(new PixelblameError('capture-failed', message));
    });
    page.on('crash', onCrash);
    try {
      return await withinLimit(this.#timeoutSeconds, Promise.race([work, crash]));
    } catch (error) {
      throw explain(error as Error);
    } finally {
      page.off('crash', onCrash);
    }
  }
}

function explain(error: Error): PixelblameError {
  if (error instanceof PixelblameError) return error;
  const lostDocument = /context|navigated|Could not find object|Not attached/.test(error.message);
  if (lostDocument && !error.message.includes('browser has been closed')) {
    const advice = 'Give the address where it ends up, or wait for an element of that page first.';
    return new PixelblameError('navigated', `The page navigated during the comparison. ${advice}`);
  }
  return new PixelblameError('capture-failed', `The browser failed (${error.message.split('\n')[0]}). Try again.`);
}
