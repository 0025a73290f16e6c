import { frames } from '../../js/page/waiting.ts';
import type { CssSize } from '../../js/runtime/generated/protocol.ts';

/** A resize that has not reached the page after this many frames never will: a device is emulated. */
const PATIENCE_FRAMES = 60;
/** Window managers and the side panel animate, so a width counts once it has lasted this long. */
const STEADY_FRAMES = 8;

/** For a second after a resize, an open DevTools paints the page's size onto it, where a capture sees it. */
const SIZE_LABEL_MS = 1100;

export let resizedAt = Number.NEGATIVE_INFINITY;

export function sizeLabelGone(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.max(0, resizedAt + SIZE_LABEL_MS - performance.now())));
}

/** The part of the page that a capture shows. Unlike `innerWidth` it keeps fractions of a pixel. */
export function viewport(): CssSize {
  return { width: visualViewport?.width ?? innerWidth, height: visualViewport?.height ?? innerHeight };
}

/** Resolves to `innerWidth` once it is `wanted` or steady; if `leaving` is given, only after it has left that width. */
export async function settledWidth(leaving?: number, wanted?: number): Promise<number> {
  for (let frame = 0; innerWidth === leaving && frame < PATIENCE_FRAMES; frame++) await frames(1);
  let width: number;
  do {
    width = innerWidth;
    resizedAt = performance.now();
    // The page hears of a new width with its next frame.
    await frames(width === wanted ? 1 : STEADY_FRAMES);
  } while (width !== innerWidth);
  return width;
}

/** The stretch of the desktop that this window's screen offers. */
export function screenSpan(): { left: number; width: number } {
  return { left: (screen as Screen & { availLeft: number }).availLeft, width: screen.availWidth };
}
