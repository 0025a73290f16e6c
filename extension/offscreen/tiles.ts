// Captures any part of a page as overlapping screenshots, each proven to be fresh.
//
// A tile's marker lies along its top edge, where the tile above, later in the list, covers it. The top tile of a
// column needs none: it follows a marked one, and is fresh as soon as that marker is gone.
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { CssPoint, CssRect, CssSize, Tile } from '../../js/runtime/generated/protocol.ts';
import { fromDataUrl } from '../../js/ui/data-url.ts';
import { browser } from '../messaging/browser.ts';
import { MARKER_CELL, showsMarker } from '../messaging/marker.ts';
import type { Page } from './page-link.ts';
import { planScrolls } from './tile-plan.ts';

export interface Capturing {
  tabId: number;
  page: Page;
  /** The viewport as it was prepared. */
  viewport: CssSize;
  /** A marker that is on the page now, and that a capture has shown. */
  sighted?: number;
  signal: AbortSignal;
  onTile(done: number, total: number): void;
}

/** A stale picture is gone by the next capture; this many in a row mean that the tab is not painted at all. */
export const MOST_ATTEMPTS = 6;

let lastSerial = 0;

/**
 * Paints a marker on a page of one screen, and resolves to its serial if a capture shows it. Done while the page comes
 * to rest, this leaves only one capture to be waited for.
 */
export async function sightMarker(tabId: number, page: Page): Promise<number | undefined> {
  const serial = ++lastSerial;
  const viewport = await page.markOneScreen(serial);
  if (!viewport) return undefined;
  const picture = await fromDataUrl(await browser.captureTab(tabId, 'jpeg'));
  return (await showsMarker(picture, viewport, serial)) ? serial : undefined;
}

/** A tile that shows marker `serial` if it is `marked`, and otherwise no longer does. */
async function shoot(capturing: Capturing, scroll: CssPoint, serial: number, marked: boolean): Promise<Tile> {
  const { tabId, page, viewport, signal } = capturing;
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    signal.throwIfAborted();
    const area = await page.pose(scroll, marked ? serial : undefined);
    const png = await fromDataUrl(await browser.captureTab(tabId, 'png'));
    if (Math.abs(area.width - viewport.width) > 1 || area.height < viewport.height - 1) {
      throw new PixelblameError('capture-failed', 'The window was resized while the page was captured. Compare again.');
    }
    const fresh = (await showsMarker(png, area, serial)) === marked;
    if (fresh) return { area, png: new Uint8Array(await png.arrayBuffer()) };
  }
  throw new PixelblameError(
    'capture-failed',
    'The browser is not painting this tab as it changes. Bring its window into view, undo any pinch zoom, and compare again.',
  );
}

export async function captureTiles(capturing: Capturing, area: CssRect): Promise<Tile[]> {
  const columns = planScrolls(area, capturing.viewport);
  const total = columns.flat().length;
  const tiles: Tile[] = [];
  for (const column of columns) {
    // The marker that the column's last capture showed, which is still on the page.
    let sighted = tiles.length === 0 ? capturing.sighted : undefined;
    for (const [row, scroll] of column.entries()) {
      capturing.onTile(tiles.length, total);
      const covered = row < column.length - 1 || scroll.y + MARKER_CELL <= area.y;
      if (covered || sighted === undefined) {
        sighted = ++lastSerial;
        const marked = await shoot(capturing, scroll, sighted, true);
        if (covered) tiles.push(marked);
      }
      if (!covered) tiles.push(await shoot(capturing, scroll, sighted, false));
    }
  }
  await capturing.page.finishPosing();
  return tiles;
}
