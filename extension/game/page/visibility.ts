// How much of a surface a tab capture shows.

import { pictureRect } from '../../../js/game/surfaces.ts';
import { overlap, viewportRect } from '../../../js/page/tree.ts';
import type { CssRect } from '../../../js/runtime/generated/protocol.ts';

/** Points along each side at which to look for something in front. */
const SAMPLES = 10;

/** The part of its picture that no window edge, scroller or frame cuts off, in the top window's viewport. */
export async function visiblePart(element: Element): Promise<CssRect> {
  const { intersectionRect, boundingClientRect } = await new Promise<IntersectionObserverEntry>((resolve) => {
    const observer = new IntersectionObserver(([entry]) => {
      observer.disconnect();
      resolve(entry as IntersectionObserverEntry);
    });
    observer.observe(element);
  });
  // The observer counts from the element's own frame.
  const box = viewportRect(element);
  const { x, y, width, height } = intersectionRect;
  const seen = { x: x - boundingClientRect.x + box.x, y: y - boundingClientRect.y + box.y, width, height };
  return overlap(seen, pictureRect(element));
}

const isOpaque = (element: Element): boolean => {
  const { backgroundColor, opacity } = getComputedStyle(element);
  return backgroundColor.startsWith('rgb(') && opacity === '1';
};

/** The opaque elements in front of `part` of the element, and the share of it that they hide. */
export function coverOf(element: Element, part: CssRect): { by: Element[]; share: number } {
  const [inTop, inOwnFrame] = [viewportRect(element), element.getBoundingClientRect()];
  const root = element.getRootNode() as Document | ShadowRoot;
  const covers: Element[] = [];
  for (let sample = 0; sample < SAMPLES ** 2; sample++) {
    const x = part.x + (((sample % SAMPLES) + 0.5) / SAMPLES) * part.width;
    const y = part.y + ((Math.floor(sample / SAMPLES) + 0.5) / SAMPLES) * part.height;
    const stack = root.elementsFromPoint(x - inTop.x + inOwnFrame.x, y - inTop.y + inOwnFrame.y);
    const inFront = stack.slice(0, Math.max(stack.indexOf(element), 0));
    const cover = inFront.find((other) => other.localName !== 'canvas' && !element.contains(other) && isOpaque(other));
    if (cover) covers.push(cover);
  }
  return { by: [...new Set(covers)], share: covers.length / SAMPLES ** 2 };
}
