// A tab capture can show an earlier frame. A numbered marker, painted with each change, tells which frame it is.
import type { CssSize } from '../../js/runtime/generated/protocol.ts';

/** The side of one black or white cell in CSS pixels, legible even when a phone is emulated at half size. */
export const MARKER_CELL = 6;
/** Leads every marker, so that no plain stretch of a page reads as one. */
const PREAMBLE = [true, false, true, true, false];
const SERIAL_BITS = 8;
/** Black and white survive any colour profile to within this. */
const LEVEL_SLACK = 64;

export const MARKER_WIDTH = (PREAMBLE.length + SERIAL_BITS) * MARKER_CELL;

/** From left to right; true is white. */
export function markerCells(serial: number): boolean[] {
  return [...PREAMBLE, ...Array.from({ length: SERIAL_BITS }, (_, bit) => ((serial >> bit) & 1) === 1)];
}

/** Whether a capture of the whole `viewport` shows this marker. */
export async function showsMarker(capture: Blob, viewport: CssSize, serial: number): Promise<boolean> {
  const picture = await createImageBitmap(capture);
  const cells = markerCells(serial);
  const side = (MARKER_CELL * picture.width) / viewport.width;
  const strip = new OffscreenCanvas(Math.ceil(cells.length * side), Math.ceil(side));
  const context = strip.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  picture.close();
  return cells.every((white, at) => {
    const { data } = context.getImageData((at + 0.5) * side, side / 2, 1, 1);
    return data.subarray(0, 3).every((level) => Math.abs(level - (white ? 255 : 0)) < LEVEL_SLACK);
  });
}
