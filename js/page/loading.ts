// Gets everything that a visitor would see to load.
import type { UncheckedArea } from '../runtime/generated/protocol.ts';
import { areaOf, overrideStyle, pageRect, type Tree, withTag } from './tree.ts';
import { atMost, frames, mute, nextEvent } from './waiting.ts';

/** Long enough for a slow font or photo, short enough that a dead server does not look like a hang. */
const LOAD_LIMIT_MS = 5000;
/** A page whose `load` is held up by one dead request should not cost the limit above twice. */
const DOCUMENT_LIMIT_MS = 2000;
/** Observers often wait until a share of an element shows, so the screens of a sweep overlap. */
const SWEEP_STEP = 0.75;
/** One frame to run the observers, and one for what they schedule. */
const SWEEP_FRAMES = 2;

export async function documentLoaded(): Promise<void> {
  if (document.readyState !== 'complete') await atMost(DOCUMENT_LIMIT_MS, nextEvent(window, 'load'));
}

/** Starts what the browser itself defers until it is scrolled to. Returns the undos. */
export function wakeDeferred(tree: Tree): (() => void)[] {
  const lazy = [...withTag(tree, 'img').filter((image) => !image.complete), ...withTag(tree, 'iframe')].filter(
    (element) => element.loading === 'lazy' && element.checkVisibility(),
  );
  const skipped = tree.elements.filter((element) => getComputedStyle(element).contentVisibility === 'auto');
  return [
    ...lazy.map((element) => {
      element.loading = 'eager';
      return () => element.setAttribute('loading', 'lazy');
    }),
    ...skipped.map((element) => overrideStyle(element, { contentVisibility: 'visible', contain: 'content' })),
  ];
}

/** Whether it looks like something below the first screen that a scroll handler has yet to load or reveal. */
function isDormant(element: Element): boolean {
  if (element.matches('[data-src]:not([src]), [data-src][src^="data:"], [data-original]:not([src])')) return true;
  const shown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  if (shown || !element.checkVisibility()) return false;
  // Closed menus and tooltips are hidden too, but lie outside the flow.
  const { position, opacity, visibility } = getComputedStyle(element);
  const hiddenItself =
    opacity === '0' ||
    (visibility === 'hidden' && element.parentElement?.checkVisibility({ visibilityProperty: true }));
  const rect = pageRect(element);
  return Boolean(hiddenItself) && ['static', 'relative'].includes(position) && rect.y > innerHeight && areaOf(rect) > 0;
}

/** Scrolls through the page once, for scripts that load or reveal content as it comes into view. */
export async function sweep(tree: Tree): Promise<void> {
  // Fixed beforehand, or an endless feed would never let the sweep finish.
  const end = document.documentElement.scrollHeight - innerHeight;
  if (document.scripts.length === 0 || end <= 0) return;
  // Intersection observers see the sweep anyway. Scroll handlers often leave a mark, such as a menu's current item.
  const unmute = mute(tree.elements.some(isDormant) ? [] : ['scroll', 'scrollend']);
  for (let top = 0; top < end; ) {
    top = Math.min(end, top + innerHeight * SWEEP_STEP);
    scrollTo({ top, behavior: 'instant' });
    await frames(SWEEP_FRAMES);
  }
  scrollTo({ top: 0, behavior: 'instant' });
  await frames(SWEEP_FRAMES);
  unmute();
}

/** Waits for fonts and images, and names those that did not arrive. */
export async function awaitResources(tree: Tree): Promise<{ unloaded: UncheckedArea[]; failedFonts: string[] }> {
  // Layout is what starts font loads.
  document.documentElement.getBoundingClientRect();
  const pending = withTag(tree, 'img').filter((image) => !image.complete && image.checkVisibility());
  const faces = tree.roots.flatMap((root) => ('fonts' in root ? [...root.fonts] : []));
  const loads = [
    ...faces.filter((face) => face.status === 'loading').map((face) => face.loaded),
    ...pending.map((image) => nextEvent(image, 'load', 'error')),
  ];
  await atMost(LOAD_LIMIT_MS, Promise.allSettled(loads));
  const failed = faces.filter((face) => face.status === 'error' || face.status === 'loading');
  return {
    unloaded: pending
      .filter((image) => !image.complete)
      .map((image): UncheckedArea => {
        const own = pageRect(image);
        // An image with no stated size has none until it arrives.
        return { area: areaOf(own) > 0 ? own : { ...own, width: 1, height: 1 }, reason: 'not-loaded' };
      }),
    failedFonts: [...new Set(failed.map((face) => face.family.replace(/^"|"$/g, '')))],
  };
}
