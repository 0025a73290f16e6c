// The page's half of a run: everything that is changed for it, and put back after it.
import { bringToRest, type Rest } from '../../js/page/rest.ts';
import { frames } from '../../js/page/waiting.ts';
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { Conditions, CssPoint, CssRect, CssSize } from '../../js/runtime/generated/protocol.ts';
import { PAINT_FRAMES, type Poser, paintMarker, startPosing } from './pose.ts';
import { resizedAt, viewport } from './viewport.ts';

let rest: Promise<Rest> | undefined;
let poser: Poser | undefined;
let unmark: (() => void) | undefined;
let foundScroll: ScrollToOptions | undefined;

async function finishPosing(): Promise<void> {
  const finished = poser?.finish();
  poser = undefined;
  await finished;
}

async function wake(): Promise<void> {
  unmark?.();
  await finishPosing();
  const resting = rest;
  rest = undefined;
  (await resting)?.restore();
}

export const run = {
  /** Comes before the window is resized, which itself scrolls the page. */
  begin(): void {
    if (document.contentType === 'application/pdf') {
      throw new PixelblameError(
        'unscriptable',
        'This tab shows a PDF, which has no elements. Open a web page instead.',
      );
    }
    foundScroll = { left: scrollX, top: scrollY, behavior: 'instant' };
  },

  async rest(): Promise<Conditions> {
    rest = bringToRest(resizedAt);
    return (await rest).conditions;
  },

  /** If the page fits the viewport, paints marker `serial` until the next pose and resolves to the viewport's size. */
  async markOneScreen(serial: number): Promise<CssSize | undefined> {
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) return undefined;
    unmark = paintMarker(serial, false);
    await frames(PAINT_FRAMES);
    return viewport();
  },

  pose(scroll: CssPoint, serial?: number): Promise<CssRect> {
    unmark?.();
    poser ??= startPosing();
    return poser.pose(scroll, serial);
  },

  finishPosing,
  wake,

  async end(): Promise<void> {
    await wake();
    if (foundScroll) scrollTo(foundScroll);
    foundScroll = undefined;
  },
};
