const SIDES = ['left', 'top', 'width', 'height'] as const;

export type Bounds = Pick<chrome.windows.Window, (typeof SIDES)[number]>;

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

/** Zooms this tab alone, not the site's other tabs, and not beyond its next navigation. */
export async function zoomTab(tabId: number, factor: number): Promise<void> {
  await chrome.tabs.setZoomSettings(tabId, { scope: 'per-tab' });
  await chrome.tabs.setZoom(tabId, factor);
}

export async function unzoomTab(tabId: number, found: number): Promise<void> {
  if ((await chrome.tabs.getZoomSettings(tabId)).scope !== 'per-tab') return;
  // First, because a site with no zoom of its own takes over the tab's.
  await chrome.tabs.setZoom(tabId, found);
  await chrome.tabs.setZoomSettings(tabId, { scope: 'per-origin' });
}
