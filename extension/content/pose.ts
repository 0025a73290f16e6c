// Poses the page for one screenshot after another, without letting it notice that it is scrolled.
import { holdAnimations } from '../../js/page/motion.ts';
import type { Tree } from '../../js/page/tree.ts';
import { frames, mute } from '../../js/page/waiting.ts';
import type { CssPoint, CssRect } from '../../js/runtime/generated/protocol.ts';
import { MARKER_CELL, markerCells } from '../messaging/marker.ts';
import { add, createLayer, place } from './layer.ts';
import { findPinned, holdAtHome, type Pinned } from './pinned.ts';
import { presented } from './presented.ts';
import { viewport } from './viewport.ts';

export interface Poser {
  /** Scrolls and paints marker `serial`, or none. Resolves to the part of the page that is in view. */
  pose(scroll: CssPoint, serial?: number): Promise<CssRect>;
  /** The same without a marker, once the browser has said that it is on screen; nothing if it does not say so. */
  present(scroll: CssPoint): Promise<CssRect | undefined>;
  /** Returns to scroll 0. */
  finish(): Promise<void>;
}

/** After fewer frames than this, captures were seen to show the picture from before a change. */
export const PAINT_FRAMES = 3;
/** Scripts answer these by shrinking headers and closing menus. */
const MUTED_EVENTS = ['scroll', 'scrollend', ...['out', 'over', 'leave', 'enter', 'move'].flatMap(forBothDevices)];

function forBothDevices(action: string): string[] {
  return [`mouse${action}`, `pointer${action}`];
}

/** While `shielding`, the layer takes the pointer, so that nothing that scrolls under it is captured hovered. */
export function paintMarker(serial: number, shielding: boolean): () => void {
  const layer = createLayer('marker');
  layer.surface.classList.toggle('shield', shielding);
  markerCells(serial).forEach((white, at) => {
    const cell = add(layer.surface, 'div', 'cell');
    cell.style.background = white ? '#fff' : '#000';
    place(cell, { x: at * MARKER_CELL, y: 0, width: MARKER_CELL, height: MARKER_CELL });
  });
  return layer.remove;
}

const isScrolled = ({ x, y }: CssPoint): boolean => x !== 0 || y !== 0;
const inView = (): CssRect => ({ x: scrollX, y: scrollY, ...viewport() });

export function startPosing(roots: Tree['roots']): Poser {
  const unmute = mute(MUTED_EVENTS);
  // A patch starts transitions, and what is measured next must be their end.
  const held = holdAnimations(roots);
  let pinned: Pinned | undefined;
  let undos: (() => void)[] = [];

  /** Says whether the page had to scroll. */
  function moveTo({ x, y }: CssPoint): boolean {
    for (const undo of undos.splice(0)) undo();
    const moving = x !== scrollX || y !== scrollY;
    scrollTo({ left: x, top: y, behavior: 'instant' });
    return moving;
  }

  async function settleAt(scroll: CssPoint): Promise<void> {
    if (isScrolled(scroll)) pinned ??= findPinned();
    const moved = moveTo(scroll);
    undos = isScrolled(scroll) && pinned ? holdAtHome(pinned) : [];
    // Intersection observers cannot be muted; this lets them run before the frame is vouched for.
    if (moved) await frames(2);
    held.push(...holdAnimations(roots));
  }

  return {
    async pose(scroll, serial) {
      await settleAt(scroll);
      if (serial !== undefined) undos.push(paintMarker(serial, isScrolled(scroll)));
      await frames(PAINT_FRAMES);
      return inView();
    },
    async present(scroll) {
      await settleAt(scroll);
      // Under pinch zoom the screen shows another part than is asked for, which only a marker reveals.
      return visualViewport?.scale === 1 && (await presented()) ? inView() : undefined;
    },
    async finish() {
      const moved = moveTo({ x: 0, y: 0 });
      for (const { resume } of held) resume?.();
      if (moved) await frames(2);
      unmute();
    },
  };
}
