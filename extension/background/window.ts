import type { Platform } from './platform.ts';

const SIDES = ['left', 'top', 'width', 'height'] as const;

type Bounds = Pick<chrome.windows.Window, (typeof SIDES)[number]>;

/** How a tab was before a run changed it. What was not changed is absent. */
export interface Displaced {
  zoom?: number;
  /** For a maximised window, the bounds are those that it has when it is not. */
  window?: Bounds & Pick<chrome.windows.Window, 'id' | 'state'>;
}

/** A larger error is a window manager's decision, which asking again would not change. */
const ROUNDING = 3;

/** At a fractional display scale every move rounds a window outwards, so that it would grow with each run. */
export async function moveWindow(windowId: number, bounds: Bounds): Promise<void> {
  const got = await chrome.windows.update(windowId, bounds);
  const corrected = { ...bounds };
  for (const side of SIDES) {
    const wanted = bounds[side];
    if (wanted === undefined) continue;
    const error = (got[side] ?? wanted) - wanted;
    if (Math.abs(error) <= ROUNDING) corrected[side] = wanted - error;
  }
  if (SIDES.some((side) => corrected[side] !== bounds[side])) await chrome.windows.update(windowId, corrected);
}

async function restoreWindow({ id = 0, state, left, top, width, height }: NonNullable<Displaced['window']>) {
  await moveWindow(id, { left, top, width, height });
  if (state !== 'normal') await chrome.windows.update(id, { state });
}

export async function putBack(platform: Platform, tabId: number, { zoom, window }: Displaced): Promise<void> {
  // The tab or its window may have been closed; the other is still put back.
  await Promise.allSettled([zoom && platform.unzoomTab(tabId, zoom), window && restoreWindow(window)]);
}
