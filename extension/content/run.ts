// The page's half of a run: everything that is changed for it, and put back after it.
import { bringToRest, type Rest } from '../../js/page/rest.ts';
import { isOneScreen } from '../../js/page/tree.ts';
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { Conditions, CssPoint, CssRect, CssSize } from '../../js/runtime/generated/protocol.ts';
import { type Poser, startPosing } from './pose.ts';
import { watchResizes } from './resizes.ts';
import { viewport } from './viewport.ts';

interface Rested {
  conditions: Conditions;
  viewport: CssSize;
  isOneScreen: boolean;
}

export const resizes = watchResizes();

let rest: Promise<Rest> | undefined;
let poser: Poser | undefined;
let foundScroll: ScrollToOptions | undefined;

async function posing(): Promise<Poser> {
  const roots = (await rest)?.roots ?? [document];
  poser ??= startPosing(roots);
  return poser;
}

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

  async rest({ hasty, paintsSizeLabel }: { hasty: boolean; paintsSizeLabel: boolean }): Promise<Rested> {
    rest = bringToRest({ resizedAt: resizes.lastAt, hasty });
    const { conditions } = await rest;
    if (paintsSizeLabel) await resizes.sizeLabelGone();
    return { conditions, viewport: viewport(), isOneScreen: isOneScreen() };
  },
  stayedStill: async (): Promise<boolean> => (await rest)?.stayedStill ?? true,

  pose: async (scroll: CssPoint, serial?: number): Promise<CssRect> => (await posing()).pose(scroll, serial),
  present: async (scroll: CssPoint): Promise<CssRect | undefined> => (await posing()).present(scroll),
  finishPosing,
  wake,

  async end(): Promise<void> {
    await wake();
    if (foundScroll) scrollTo(foundScroll);
    foundScroll = undefined;
  },
};
