// Waits out what scripts animate, such as a chart that redraws after a resize. Nothing can skip to its end.
import { OWN_TAG_PREFIX, type Tree, withTag } from './tree.ts';
import { frames } from './waiting.ts';

/** About 150 ms without a change. */
const QUIET_FRAMES = 10;
/** Resize handlers are debounced by up to half a second. */
const DEBOUNCE_MS = 550;
/** Entrance animations last a second or so; what changes for longer is taken to go on for ever. */
const LIMIT_MS = 2500;
/** The side of the miniature by which a canvas is seen to change. */
const GLIMPSE = 64;

function glimpse(canvas: HTMLCanvasElement): string {
  const context = new OffscreenCanvas(GLIMPSE, GLIMPSE).getContext('2d', { willReadFrequently: true });
  try {
    context?.drawImage(canvas, 0, 0, GLIMPSE, GLIMPSE);
    return String(context?.getImageData(0, 0, GLIMPSE, GLIMPSE).data);
  } catch {
    // An empty or tainted canvas cannot be read.
    return '';
  }
}

const isOwn = (node: Node): boolean => node.nodeName.toLowerCase().startsWith(OWN_TAG_PREFIX);

/** The element on show that a mutation changed, if any. The observer must ask for old attribute values. */
export function changedBy(record: MutationRecord): Element[] {
  const { target, type, attributeName, oldValue, addedNodes, removedNodes } = record;
  if (type === 'childList' && [...addedNodes, ...removedNodes].every(isOwn)) return [];
  const element = target.nodeType === Node.ELEMENT_NODE ? (target as Element) : target.parentElement;
  if (!element || isOwn(element) || !element.checkVisibility()) return [];
  if (type === 'attributes' && element.getAttribute(attributeName ?? '') === oldValue) return [];
  return [(element as SVGElement).ownerSVGElement ?? element];
}

/** Whether a handler may have yet to answer a resize at that time. */
export const isDebouncing = (resizedAt: number): boolean => performance.now() < resizedAt + DEBOUNCE_MS;

/** Resolves to the elements that were still changing when the time was up. Given no time, it looks just once. */
export async function awaitStillness(tree: Tree, resizedAt: number, limitMs = LIMIT_MS): Promise<Element[]> {
  if (document.scripts.length === 0) return [];
  const canvases = withTag(tree, 'canvas').filter((canvas) => canvas.checkVisibility());
  let records: MutationRecord[][] = [];
  const observer = new MutationObserver((batch) => records.push(batch));
  for (const root of tree.roots) {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
  }
  const deadline = performance.now() + limitMs;
  // Within a frame, because between frames a WebGL canvas reads as blank.
  await frames(1);
  let glimpses = canvases.map(glimpse);
  let changing: Element[];
  let started: number;
  do {
    started = performance.now();
    records = [];
    await frames(QUIET_FRAMES);
    const earlier = glimpses;
    glimpses = canvases.map(glimpse);
    changing = [...records.flat().flatMap(changedBy), ...canvases.filter((_, at) => glimpses[at] !== earlier[at])];
  } while (changing.length > 0 ? started < deadline : isDebouncing(resizedAt));
  observer.disconnect();
  return [...new Set(changing)];
}
