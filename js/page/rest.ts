// Brings a live page to the state in which it is captured, and back. Both hosts run this in the page.
import type { Conditions, UncheckedArea } from '../runtime/generated/protocol.ts';
import { awaitResources, documentLoaded, sweep, wakeDeferred } from './loading.ts';
import { holdAnimations, holdMedia, runningAnimations } from './motion.ts';
import { awaitStillness, isDebouncing } from './stillness.ts';
import { adoptStyle, areaOf, grown, isOneScreen, leftOverflow, pageRect, readTree, type Tree } from './tree.ts';

export interface Rest {
  conditions: Conditions;
  roots: Tree['roots'];
  /** False if the page turned out to be changing, which only a hasty rest can have missed. */
  stayedStill: Promise<boolean>;
  restore(): void;
}

interface RestOptions {
  /** When the page was last resized, if that was after it loaded. */
  resizedAt?: number;
  /** Takes a page of one screen to be still, and finds out whether it was while it is captured. */
  hasty?: boolean;
}

/**
 * Mockups have no scrollbars, and one that takes up room moves everything centred.
 * Form controls are left alone, because their width counts a scrollbar whether or not they show one.
 */
export const NO_SCROLLBARS =
  ':not(textarea, select) { scrollbar-width: none !important; scrollbar-gutter: auto !important }';
const STILL = `${NO_SCROLLBARS}
  :root { scroll-snap-type: none !important; overflow-anchor: none !important }
  :focus { caret-color: transparent !important }`;
const NO_SELECTION = '::selection { background: transparent !important }';

/** A box that fills this share of the viewport is the page's backdrop or main pane, not a part of it. */
const DOMINANT_SHARE = 0.5;

/** Antialiasing spreads a moving thing this far beyond its box. */
const FRINGE = 1;

function rewind(scroller: Element): () => void {
  const { scrollLeft: left, scrollTop: top } = scroller;
  scroller.scrollTo({ left: 0, top: 0, behavior: 'instant' });
  return () => scroller.scrollTo({ left, top, behavior: 'instant' });
}

export async function bringToRest({ resizedAt = Number.NEGATIVE_INFINITY, hasty }: RestOptions = {}): Promise<Rest> {
  await documentLoaded();
  const dominant = DOMINANT_SHARE * innerWidth * innerHeight;
  let tree = readTree();

  const undoScrolls = [rewind(document.scrollingElement ?? document.documentElement)];
  const panes = tree.elements.filter((element) => element.scrollTop > 0 && areaOf(pageRect(element)) > dominant);
  undoScrolls.push(...panes.map(rewind));

  const css = getSelection()?.type === 'Range' ? STILL + NO_SELECTION : STILL;
  const undos = [...tree.roots.map((root) => adoptStyle(root, css)), ...wakeDeferred(tree)];
  await sweep(tree);
  const look = hasty && isOneScreen() && !isDebouncing(resizedAt) && awaitStillness(tree, resizedAt, 0);
  const restless = look ? [] : await awaitStillness(tree, resizedAt);
  if (!look) tree = readTree();
  const { unloaded, failedFonts } = await awaitResources(tree);

  const held = [...(await holdMedia(tree)), ...holdAnimations(tree.roots)];
  const areas = [...held.flatMap(({ area }) => area ?? []), ...restless.map(pageRect).filter(areaOf)];
  // Leaving out an animated backdrop would leave out everything in front of it.
  const moving = areas.filter((area) => areaOf(area) <= dominant);
  const notes = moving.length < areas.length ? ['A large animation or video was compared as one still frame.'] : [];
  const beyond = leftOverflow();
  if (beyond > 0) notes.push(`The page runs ${beyond} px past the viewport's left edge. That part was not compared.`);

  return {
    conditions: {
      unchecked: [
        ...unloaded,
        ...moving.map((area): UncheckedArea => ({ area: grown(area, FRINGE), reason: 'moving' })),
      ],
      failedFonts,
      notes,
    },
    roots: tree.roots,
    stayedStill: look
      ? look.then((changed) => changed.length + runningAnimations(tree.roots).length === 0)
      : Promise.resolve(true),
    restore() {
      for (const { resume } of held) resume?.();
      for (const undo of [...undos, ...undoScrolls]) undo();
    },
  };
}
