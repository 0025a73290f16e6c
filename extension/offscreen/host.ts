// The engine's view of a browser tab.
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { Conditions, CssRect, CssSize, ProbeRequest, Tile } from '../../js/runtime/generated/protocol.ts';
import type { Host } from '../../js/runtime/host.ts';
import { browser } from '../messaging/browser.ts';
import type { Activity } from '../messaging/state.ts';
import type { Page } from './page-link.ts';
import { drawStrips } from './strips.ts';
import { type Capturing, captureTiles, copyScreen } from './tiles.ts';
import type { PageWidth } from './width.ts';

export interface HostedTab {
  tabId: number;
  page: Page;
  width: PageWidth;
  /** The page is touched only after this. */
  begun: Promise<void>;
  /** Whether to capture a page of one screen while it is still being watched for changes, and not after. */
  hasty: boolean;
  signal: AbortSignal;
  onActivity(activity: Activity): void;
}

export interface TabHost extends Host {
  /** Whether the page was resized under a capture, or was not still after all. Another run may do better. */
  wasDisturbed(): Promise<boolean>;
  /** Resolves once no call is still at work on the page, which must be so before it is put back. */
  idle(): Promise<unknown>;
}

const disturbance = (what: string): Error =>
  new PixelblameError('capture-failed', `${what} during the capture. Compare again.`);

const putsPatchesOn = (request: ProbeRequest): boolean =>
  typeof request === 'object' && 'set-patches' in request && request['set-patches'].patches.length > 0;

/** The page's size is rounded up, and the viewport's is not. */
const isWithin = ({ x, y, width, height }: CssRect, viewport: CssSize): boolean =>
  x + width <= Math.ceil(viewport.width) && y + height <= Math.ceil(viewport.height);

export function createHost({ tabId, page, width, begun, hasty, signal, onActivity }: HostedTab): TabHost {
  const traits = browser.traits();
  let viewport: CssSize = { width: 0, height: 0 };
  let stage: Activity['stage'] = 'preparing';
  let working: Promise<unknown> = Promise.allSettled([traits, begun]);
  let resized = false;
  /** The engine reads a capture at once, but nothing more is done to the page until it is known to have been still. */
  let wasStill = Promise.resolve(true);
  /** The capture of a page of one screen, which is under way while the engine takes its snapshot. */
  let early: Promise<Tile> | undefined;

  function track<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = signal.aborted ? Promise.reject(signal.reason) : work();
    working = Promise.allSettled([working, result]).then(() => undefined);
    return result;
  }

  async function confirm(): Promise<void> {
    const now = await page.viewport();
    resized ||= Math.abs(now.width - viewport.width) > 1 || Math.abs(now.height - viewport.height) > 1;
    if (resized) throw disturbance('The window was resized');
  }

  async function demandStillness(): Promise<void> {
    if (!(await wasStill)) throw disturbance('The page changed');
  }

  const onTile = (done: number, total: number): void => onActivity({ stage, steps: { done, total } });
  const capturing = (): Capturing => ({ tabId, page, viewport, signal, onTile, confirm });

  /** Waits for it, because it would take what comes next for a disturbance. */
  async function discardEarly(): Promise<void> {
    await early;
    early = undefined;
  }

  async function prepare(wanted: number | undefined): Promise<Conditions> {
    await Promise.all([begun, discardEarly(), demandStillness()]);
    await page.wake();
    const notes = await width.set(page, wanted);
    signal.throwIfAborted();
    const { drawsAnyArea, paintsSizeLabel } = await traits;
    const rested = await page.rest({ hasty, paintsSizeLabel });
    viewport = rested.viewport;
    const screen = rested.isOneScreen && !drawsAnyArea && (await page.present({ x: 0, y: 0 }));
    if (screen) early = track(() => copyScreen(capturing(), screen));
    return { ...rested.conditions, notes: [...notes, ...rested.conditions.notes] };
  }

  return {
    prepare: (wanted) => track(() => prepare(wanted)),
    capture: (area) =>
      track(async () => {
        const taken = await early;
        early = undefined;
        const capture = (await traits).drawsAnyArea ? drawStrips : captureTiles;
        const tiles = taken && isWithin(area, viewport) ? [taken] : await capture(capturing(), area);
        // A page that has gone fails the next call too.
        wasStill = page.stayedStill().catch(() => true);
        await page.finishPosing();
        return tiles;
      }),
    ask: (request) =>
      track(async () => {
        await demandStillness();
        if (putsPatchesOn(request)) await discardEarly();
        const answer = await page.ask(request);
        // The page would idle until the capture is done.
        if (early && request === 'snapshot') void track(() => page.indexStylesheets());
        return answer;
      }),
    progress(next) {
      stage = next;
      onActivity({ stage });
    },
    wasDisturbed: async () => resized || !(await wasStill),
    idle: async () => {
      // A call that ends may have started another.
      for (let awaited: unknown; awaited !== working; await awaited) awaited = working;
    },
  };
}
