// Captures any part of a page as overlapping screenshots, each proven to be fresh.
//
// A tile's marker lies along its top edge, where the tile above, later in the list, covers it. The top tile of a
// column needs none: it follows a marked one, and is fresh as soon as that marker is gone. A column of one tile is taken
// once the browser says that it is on screen.
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { CssPoint, CssRect, CssSize, Tile } from '../../js/runtime/generated/protocol.ts';
import { bytesOfDataUrl } from '../../js/ui/data-url.ts';
import { browser } from '../messaging/browser.ts';
import { MARKER_CELL, showsMarker } from '../messaging/marker.ts';
import type { Page } from './page-link.ts';
import { planScrolls } from './tile-plan.ts';

export interface Capturing {
  tabId: number;
  page: Page;
  /** The viewport as it was prepared. */
  viewport: CssSize;
  signal: AbortSignal;
  onTile(done: number, total: number): void;
  /** Rejects if the page is no longer as it was prepared. */
  confirm(): Promise<void>;
}

/** A stale picture is gone by the next capture; this many in a row mean that the tab is not painted at all. */
export const MOST_ATTEMPTS = 6;

let lastSerial = 0;

/** Whatever is on screen now, which should be `area`. */
export async function copyScreen({ tabId, confirm }: Capturing, area: CssRect): Promise<Tile> {
  const png = bytesOfDataUrl(await browser.captureTab(tabId, 'png'));
  await confirm();
  return { area, png };
}

/** A tile that shows marker `serial` if it is `marked`, and otherwise no longer does. */
async function shoot(capturing: Capturing, scroll: CssPoint, serial: number, marked: boolean): Promise<Tile> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    capturing.signal.throwIfAborted();
    const tile = await copyScreen(capturing, await capturing.page.pose(scroll, marked ? serial : undefined));
    const picture = new Blob([tile.png as Uint8Array<ArrayBuffer>]);
    if ((await showsMarker(picture, tile.area, serial)) === marked) return tile;
  }
  throw new PixelblameError(
    'capture-failed',
    'The browser is not painting this tab as it changes. Bring its window into view, undo any pinch zoom, and compare again.',
  );
}

/** An unmarked tile that follows no marked one. */
async function shootAlone(capturing: Capturing, scroll: CssPoint): Promise<Tile> {
  const area = await capturing.page.present(scroll);
  if (area) return copyScreen(capturing, area);
  const serial = ++lastSerial;
  await shoot(capturing, scroll, serial, true);
  return shoot(capturing, scroll, serial, false);
}

export async function captureTiles(capturing: Capturing, area: CssRect): Promise<Tile[]> {
  const columns = planScrolls(area, capturing.viewport);
  const total = columns.flat().length;
  const tiles: Tile[] = [];
  for (const column of columns) {
    let serial: number | undefined;
    for (const [row, scroll] of column.entries()) {
      capturing.onTile(tiles.length, total);
      const covered = row < column.length - 1 || scroll.y + MARKER_CELL <= area.y;
      if (covered) serial = ++lastSerial;
      tiles.push(await (serial ? shoot(capturing, scroll, serial, covered) : shootAlone(capturing, scroll)));
    }
  }
  return tiles;
}
