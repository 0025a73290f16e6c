// The Game view's hands in the page. Whatever it changes is undone when the view's port closes.

import { nameOf, pictureRect, survey } from '../../../js/game/surfaces.ts';
import { areaOf, OWN_TAG_PREFIX, overlap, pageRect, readTree } from '../../../js/page/tree.ts';
import { frames } from '../../../js/page/waiting.ts';
import { PixelblameError } from '../../../js/runtime/failure.ts';
import type { CssRect, CssSize } from '../../../js/runtime/generated/protocol.ts';
import { pick } from '../../content/picker.ts';
import { PAINT_FRAMES, paintMarker } from '../../content/pose.ts';
import { viewport } from '../../content/viewport.ts';
import { overPort } from '../../messaging/port.ts';
import { GAME_PORT } from '../port.ts';
import { coverOf, visiblePart } from './visibility.ts';

/** An element, or an area of the page. */
type Target = Element | CssRect;

export interface Listed {
  name: string;
  layers: number;
  isFrame: boolean;
}

interface Listing {
  targets: Listed[];
  passedOver: string[];
  /** Where the pick is on the page, unless there is none or it has left. */
  picked?: CssRect;
}

export interface Showing {
  /** In the viewport. */
  area: CssRect;
  /** Of the whole target, the share that `area` is. */
  inView: number;
  cover: { by: string[]; share: number };
  /** What a capture spans, scrollbars included. */
  window: CssSize;
}

/** Games shake and bob their canvas by a few CSS pixels, which spoils no crop. */
const SHAKE = 4;

let picked: Target | undefined;

const isElement = (target: Target): target is Element => 'localName' in target;

function partOf(target: Target): Promise<CssRect> | CssRect {
  if (isElement(target)) return visiblePart(target);
  return overlap({ ...target, x: target.x - scrollX, y: target.y - scrollY }, { x: 0, y: 0, ...viewport() });
}

function centre(target: Target): void {
  if (isElement(target)) {
    target.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    return;
  }
  const { width, height } = viewport();
  const [left, top] = [target.x + (target.width - width) / 2, target.y + (target.height - height) / 2];
  scrollTo({ left, top, behavior: 'instant' });
}

/** Returns a function that scrolls everything back to where it is now. */
function rememberScrolling(): () => void {
  const positions = readTree().elements.map((element) => [element, element.scrollLeft, element.scrollTop] as const);
  return () => {
    for (const [element, left, top] of positions) {
      if (element.scrollLeft !== left || element.scrollTop !== top)
        element.scrollTo({ left, top, behavior: 'instant' });
    }
  };
}

/** A comparison's outlines and mockup would be taken for glitches. Returns its undo. */
function hideOwnLayers(): () => void {
  const layers = [...document.documentElement.children].filter(({ localName }) => localName.startsWith(OWN_TAG_PREFIX));
  const setHidden = (hidden: boolean) => {
    for (const layer of layers) layer.toggleAttribute('hidden', hidden);
  };
  setHidden(true);
  return () => setHidden(false);
}

function createFunctions(closed: AbortSignal) {
  const undoOnClose = (undo: () => void) => (closed.aborted ? undo() : closed.addEventListener('abort', undo));
  let targets: Target[] = [];
  let scrolled = false;
  let removeMarker = () => {};

  return {
    /** False if the user gave up. */
    async pick(): Promise<boolean> {
      const chosen = await pick(closed);
      picked = chosen ?? picked;
      return chosen !== undefined;
    },

    list(usePick: boolean): Listing {
      if (!usePick || (picked && isElement(picked) && !picked.isConnected)) picked = undefined;
      undoOnClose(hideOwnLayers());
      if (picked) {
        targets = [picked];
        const name = isElement(picked) ? nameOf(picked) : 'Picked area';
        const area = isElement(picked) ? pageRect(picked) : picked;
        return { targets: [{ name, layers: 0, isFrame: false }], passedOver: [], picked: area };
      }
      const { surfaces, passedOver } = survey();
      targets = surfaces.map(({ element }) => element);
      return {
        targets: surfaces.map(({ element, layers }) => ({
          name: nameOf(element),
          layers,
          isFrame: element.localName === 'iframe',
        })),
        passedOver: passedOver.map(nameOf),
      };
    },

    /** Brings a listed target into view, and paints marker `serial` to vouch for the capture. */
    async show(index: number, serial: number): Promise<Showing> {
      if (document.hidden) throw new PixelblameError('capture-failed', 'The tab is hidden. Bring it to the front.');
      const target = targets[index] as Target;
      removeMarker();
      const share = (part: CssRect) => areaOf(part) / areaOf(isElement(target) ? pictureRect(target) : target) || 0;
      // Scrolling can pause a game or start its loading, so a rounding error is no reason for it.
      if (share(await partOf(target)) < 0.99) {
        if (!scrolled) undoOnClose(rememberScrolling());
        scrolled = true;
        centre(target);
      }
      removeMarker = paintMarker(serial, false);
      undoOnClose(removeMarker);
      await frames(PAINT_FRAMES);
      const area = await partOf(target);
      const { by, share: hidden } = isElement(target) ? coverOf(target, area) : { by: [], share: 0 };
      const window = { width: innerWidth, height: innerHeight };
      return { area, inView: share(area), cover: { by: by.map(nameOf), share: hidden }, window };
    },

    /** Whether a target is still where `show` found it. */
    async isStill(index: number, { area, window }: Showing): Promise<boolean> {
      const now = await partOf(targets[index] as Target);
      const edges = ['x', 'y', 'width', 'height'] as const;
      return window.width === innerWidth && edges.every((edge) => Math.abs(now[edge] - area[edge]) <= SHAKE);
    },
  };
}

export type GamePageFunctions = ReturnType<typeof createFunctions>;

// The view injects this script before every check, as it cannot know whether the page was reloaded.
const world = globalThis as { pixelblameGame?: true };
if (!world.pixelblameGame) {
  world.pixelblameGame = true;
  chrome.runtime.onConnect.addListener((port) => {
    if (port.name !== GAME_PORT) return;
    const closing = new AbortController();
    overPort(port, createFunctions(closing.signal), () => {
      closing.abort();
      return new Error('The Game view has closed.');
    });
  });
}
