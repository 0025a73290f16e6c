// Finds what a game may be drawn on. It never touches a canvas's context, which could create one.
import { areaOf, overlap, readTree, viewportRect, withTag } from '../page/tree.ts';
import type { CssRect } from '../runtime/generated/protocol.ts';

export interface Surface {
  element: Element;
  /** How many smaller canvases are stacked on it, and are seen in the same picture. */
  layers: number;
}

export interface Survey {
  /** The largest first. */
  surfaces: Surface[];
  /** What is on show, but is unlikely to be the game. */
  passedOver: Element[];
}

/** In CSS pixels. Smaller canvases are icons, meters and portraits. */
const SHORTEST_SIDE = 96;
/** Two canvases are layers of one picture when they share this much of the larger one. */
const STACKED_SHARE = 0.5;
/** Frames with less than this share of the largest surface's area are mostly adverts and widgets. */
const FRAME_SHARE = 0.5;
/** Each costs a tab capture, of which the browser allows two a second. */
const MOST_SURFACES = 8;

/** Where the element's picture is, in the top window's viewport: inside its border, padding and letterbox. */
export function pictureRect(element: Element): CssRect {
  const box = viewportRect(element);
  const { offsetWidth, offsetHeight, clientLeft, clientTop, clientWidth, clientHeight } = element as HTMLElement;
  if (!clientWidth || !clientHeight || !offsetWidth) return box;
  const style = getComputedStyle(element);
  const padding = (side: string) => Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  const scale = box.width / offsetWidth;
  // A turned or stretched element's insets are not worth the trigonometry.
  if (Math.abs(offsetHeight * scale - box.height) > 2 * scale) return box;
  const [x, y] = [clientLeft + padding('left'), clientTop + padding('top')];
  let width = clientWidth - padding('left') - padding('right');
  let height = clientHeight - padding('top') - padding('bottom');
  let [spareWidth, spareHeight] = [0, 0];
  if (element.localName === 'canvas' && style.objectFit === 'contain' && style.objectPosition === '50% 50%') {
    const canvas = element as HTMLCanvasElement;
    const fit = Math.min(width / canvas.width, height / canvas.height);
    [spareWidth, spareHeight] = [width - canvas.width * fit, height - canvas.height * fit];
    [width, height] = [width - spareWidth, height - spareHeight];
  }
  return {
    x: box.x + (x + spareWidth / 2) * scale,
    y: box.y + (y + spareHeight / 2) * scale,
    width: width * scale,
    height: height * scale,
  };
}

const frameOf = (element: Element) =>
  element.ownerDocument === document ? null : element.ownerDocument.defaultView?.frameElement;

/** Its content is of another origin, or is scaled, so that canvases cannot be placed inside it. */
function isClosedFrame(frame: HTMLIFrameElement): boolean {
  return !frame.contentDocument || Math.abs(frame.getBoundingClientRect().width - frame.offsetWidth) > 1;
}

function isOnShow(element: Element): boolean {
  const frame = frameOf(element) as HTMLIFrameElement | null;
  if (frame && (isClosedFrame(frame) || !isOnShow(frame))) return false;
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

export function survey(): Survey {
  const tree = readTree();
  const candidates = [...withTag(tree, 'canvas'), ...withTag(tree, 'iframe').filter(isClosedFrame)]
    .filter(isOnShow)
    .map((element) => ({ element, rect: pictureRect(element), layers: 0 }))
    // Tracking pixels and collapsed frames show nothing that could be missed.
    .filter(({ rect }) => Math.min(rect.width, rect.height) > 1)
    .sort((a, b) => areaOf(b.rect) - areaOf(a.rect));

  const surfaces: typeof candidates = [];
  const passedOver: Element[] = [];
  for (const candidate of candidates) {
    const { element, rect } = candidate;
    const shared = (other: { rect: CssRect }) => areaOf(overlap(rect, other.rect));
    const base = surfaces.find((other) => shared(other) >= STACKED_SHARE * areaOf(other.rect));
    const isMinor =
      Math.min(rect.width, rect.height) < SHORTEST_SIDE ||
      (element.localName === 'iframe' && areaOf(rect) < FRAME_SHARE * areaOf(surfaces[0]?.rect ?? rect));
    const around = isMinor ? surfaces.find((other) => shared(other) >= areaOf(rect) - 1) : undefined;
    const owner = base ?? around;
    if (owner) owner.layers++;
    else if (isMinor || surfaces.length === MOST_SURFACES) passedOver.push(element);
    else surfaces.push(candidate);
  }
  return { surfaces, passedOver };
}

export function nameOf(element: Element): string {
  const { localName, id, classList } = element;
  if (id) return `${localName}#${id}`;
  const host = localName === 'iframe' && URL.parse((element as HTMLIFrameElement).src)?.host;
  if (host) return `iframe from ${host}`;
  return classList[0] ? `${localName}.${classList[0]}` : localName;
}
