// The page's half of a run: everything that is changed for it, and put back after it.
import { bringToRest, type Rest } from '../../js/page/rest.ts';
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { Conditions, CssPoint, CssRect } from '../../js/runtime/generated/protocol.ts';
import { type Poser, startPosing } from './pose.ts';

let rest: Promise<Rest> | undefined;
let poser: Poser | undefined;
let foundScroll: ScrollToOptions | undefined;

async function finishPosing(): Promise<void> {
  const finished = poser?.finish();
  poser = undefined;
  await finished;
}

async function wake(): Promise<void> {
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
    rest = bringToRest();
    return (await rest).conditions;
  },

  pose(scroll: CssPoint, serial?: number): Promise<CssRect> {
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
