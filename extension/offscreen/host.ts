// The engine's view of a browser tab.
import type { CssSize } from '../../js/runtime/generated/protocol.ts';
import type { Host } from '../../js/runtime/host.ts';
import { browser } from '../messaging/browser.ts';
import type { Activity } from '../messaging/state.ts';
import type { Page } from './page-link.ts';
import { drawStrips } from './strips.ts';
import { captureTiles, sightMarker } from './tiles.ts';
import type { PageWidth } from './width.ts';

export interface HostedTab {
  tabId: number;
  page: Page;
  width: PageWidth;
  signal: AbortSignal;
  onActivity(activity: Activity): void;
}

export interface TabHost extends Host {
  /** Resolves once no call is still at work on the page, which must be so before it is put back. */
  idle(): Promise<unknown>;
}

export function createHost({ tabId, page, width, signal, onActivity }: HostedTab): TabHost {
  let viewport: CssSize = { width: 0, height: 0 };
  let stage: Activity['stage'] = 'preparing';
  let sighting: Promise<number | undefined> | undefined;
  const drawsAnyArea = browser.drawsAnyArea();
  let working: Promise<unknown> = Promise.resolve();

  async function track<Value>(work: () => Promise<Value>): Promise<Value> {
    signal.throwIfAborted();
    const result = work();
    working = Promise.allSettled([result]);
    return result;
  }

  const onTile = (done: number, total: number): void => onActivity({ stage, steps: { done, total } });

  return {
    prepare: (wanted) =>
      track(async () => {
        await sighting;
        await page.wake();
        const notes = await width.set(page, wanted);
        signal.throwIfAborted();
        // If it fails, so will the capture proper, and say why.
        sighting = (await drawsAnyArea) ? undefined : sightMarker(tabId, page).catch(() => undefined);
        const [conditions] = await Promise.all([
          page.rest(),
          browser.paintsSizeLabel().then((paints) => (paints ? page.sizeLabelGone() : undefined)),
        ]);
        viewport = await page.viewport();
        return { ...conditions, notes: [...notes, ...conditions.notes] };
      }),
    capture: (area) =>
      track(async () => {
        const sighted = await sighting;
        sighting = undefined;
        const capture = (await drawsAnyArea) ? drawStrips : captureTiles;
        return capture({ tabId, page, viewport, sighted, signal, onTile }, area);
      }),
    ask: (request) => track(() => page.ask(request)),
    progress(next) {
      stage = next;
      onActivity({ stage });
    },
    idle: () => working.then(() => sighting),
  };
}
