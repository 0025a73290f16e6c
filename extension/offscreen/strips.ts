// Captures any part of a page where the browser draws it on request: no scrolling, and nothing can be stale.
import type { CssRect, Tile } from '../../js/runtime/generated/protocol.ts';
import { bytesOfDataUrl } from '../../js/ui/data-url.ts';
import { browser } from '../messaging/browser.ts';
import type { Capturing } from './tiles.ts';

/** Within a canvas's 32,767 rows on any display, and a whole number of device pixels at every usual scale. */
const STRIP_HEIGHT = 4800;

export async function drawStrips({ tabId, page, signal, onTile, confirm }: Capturing, area: CssRect): Promise<Tile[]> {
  const [x, top] = [Math.floor(area.x), Math.floor(area.y)];
  const [width, bottom] = [Math.ceil(area.x + area.width) - x, Math.ceil(area.y + area.height)];
  await page.pose({ x: 0, y: 0 });
  const tiles: Tile[] = [];
  for (let y = top; y < bottom; y += STRIP_HEIGHT) {
    signal.throwIfAborted();
    onTile(tiles.length, Math.ceil((bottom - top) / STRIP_HEIGHT));
    const strip = { x, y, width, height: Math.min(STRIP_HEIGHT, bottom - y) };
    tiles.push({ area: strip, png: bytesOfDataUrl(await browser.captureArea(tabId, strip)) });
  }
  await confirm();
  return tiles;
}
