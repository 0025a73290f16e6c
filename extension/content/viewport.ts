import { frames } from '../../js/page/waiting.ts';
import type { CssSize } from '../../js/runtime/generated/protocol.ts';

/** A resize that has not reached the page after this many frames never will: a device is emulated. */
const PATIENCE_FRAMES = 60;
/** Window managers and the side panel animate, so a width counts once it has lasted this long. */
const STEADY_FRAMES = 8;

/** The part of the page that a capture shows. Unlike `innerWidth` it keeps fractions of a pixel. */
export function viewport(): CssSize {
  return { width: visualViewport?.width ?? innerWidth, height: visualViewport?.height ?? innerHeight };
}

/** Resolves to `innerWidth` once it has left the width `leaving`, and is `wanted` or steady. */
export async function settledWidth(leaving: number, wanted?: number): Promise<number> {
  for (let frame = 0; innerWidth === leaving && frame < PATIENCE_FRAMES; frame++) await frames(1);
  let width: number;
  do {
    width = innerWidth;
    // The page hears of a new width with its next frame.
    await frames(width === wanted ? 1 : STEADY_FRAMES);
  } while (width !== innerWidth);
  return width;
}

/** Waits for a width that the page has had before. On the way back to it, the page may rest at another. */
export async function regainedWidth(width: number): Promise<void> {
  for (let frame = 0; innerWidth !== width && frame < PATIENCE_FRAMES; frame++) await frames(1);
  await frames(1);
}

/** The stretch of the desktop that this window's screen offers. */
export function screenSpan(): { left: number; width: number } {
  return { left: (screen as Screen & { availLeft: number }).availLeft, width: screen.availWidth };
}
