import type { CssPoint, CssRect, CssSize } from '../../js/runtime/generated/protocol.ts';
import { MARKER_CELL } from '../messaging/marker.ts';

/** Covers the marker, with room for scroll offsets that snap to device pixels. */
const OVERLAP = MARKER_CELL + 4;

function stops(start: number, length: number, view: number): number[] {
  if (start + length <= view) return [0];
  const first = Math.max(0, Math.floor(start) - OVERLAP);
  const step = Math.max(1, Math.floor(view) - OVERLAP);
  const more = Math.max(0, Math.ceil((start + length - first - view) / step));
  return Array.from({ length: more + 1 }, (_, at) => first + at * step).reverse();
}

/** The scroll positions whose viewports cover `area`: columns from right to left, each from bottom to top. */
export function planScrolls(area: CssRect, viewport: CssSize): CssPoint[][] {
  const rows = stops(area.y, area.height, viewport.height);
  return stops(area.x, area.width, viewport.width).map((x) => rows.map((y) => ({ x, y })));
}
