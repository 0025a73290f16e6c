// Keeps what is pinned to the viewport where it is at scroll 0, so that it shows once however the page is scrolled.
import { overrideStyle, pageRect, readTree } from '../../js/page/tree.ts';
import type { CssRect } from '../../js/runtime/generated/protocol.ts';

export interface Pinned {
  /** Fixed and sticky elements, outermost first, with their places at scroll 0. */
  boxes: { element: Element; home: CssRect }[];
  pseudos: { element: Element; pseudoElement: string }[];
  backgrounds: Element[];
}

/** Must run at scroll 0. */
export function findPinned(): Pinned {
  const pinned: Pinned = { boxes: [], pseudos: [], backgrounds: [] };
  for (const element of readTree().elements) {
    if (element.ownerDocument !== document) continue;
    const { position, backgroundAttachment } = getComputedStyle(element);
    if (position === 'fixed' || position === 'sticky') pinned.boxes.push({ element, home: pageRect(element) });
    if (backgroundAttachment.includes('fixed')) pinned.backgrounds.push(element);
    // Inside a fixed box they are carried along with it.
    if (position === 'fixed') continue;
    for (const pseudoElement of ['::before', '::after']) {
      if (getComputedStyle(element, pseudoElement).position === 'fixed')
        pinned.pseudos.push({ element, pseudoElement });
    }
  }
  return pinned;
}

/** A shift by part of a device pixel would blur text. */
const snap = (length: number): number => Math.round(length * devicePixelRatio) / devicePixelRatio;

function shiftedLayers(positions: string, scroll: number): string {
  return positions
    .split(',')
    .map((position) => `calc(${position} - ${scroll}px)`)
    .join();
}

/** Moves everything pinned back by as far as scrolling has carried it. Returns the undos. */
export function holdAtHome({ boxes, pseudos, backgrounds }: Pinned): (() => void)[] {
  return [
    // Measured one by one, because moving a box also moves the pinned boxes inside it.
    ...boxes.flatMap(({ element, home }) => {
      const now = pageRect(element);
      const [x, y] = [snap(home.x - now.x), snap(home.y - now.y)];
      if ((x === 0 && y === 0) || !element.checkVisibility()) return [];
      return overrideStyle(element, { translate: `${x}px ${y}px` }, { composite: 'add' });
    }),
    ...pseudos.map(({ element, pseudoElement }) =>
      overrideStyle(element, { translate: `${-scrollX}px ${-scrollY}px` }, { composite: 'add', pseudoElement }),
    ),
    ...backgrounds.map((element) => {
      const { backgroundPositionX, backgroundPositionY } = getComputedStyle(element);
      return overrideStyle(element, {
        backgroundPositionX: shiftedLayers(backgroundPositionX, scrollX),
        backgroundPositionY: shiftedLayers(backgroundPositionY, scrollY),
      });
    }),
  ];
}
