// Lets the user mark a region on the page: a click picks an element, a drag draws a rectangle.
import { OWN_TAG_PREFIX, viewportRect } from '../../js/page/tree.ts';
import type { CssPoint, CssRect } from '../../js/runtime/generated/protocol.ts';
import { add, createLayer, place } from './layer.ts';

/** A hand moves about this far during a click. */
const DRAG_DISTANCE = 5;

const pagePoint = (event: PointerEvent): CssPoint => ({ x: Math.round(event.pageX), y: Math.round(event.pageY) });

function dragged(from: CssPoint | undefined, to: CssPoint): CssRect | undefined {
  if (!from) return undefined;
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  if (Math.min(width, height) < DRAG_DISTANCE) return undefined;
  return { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
}

/** Resolves to nothing if the user presses Escape or `cancelled` fires. */
export function pick(cancelled: AbortSignal): Promise<Element | CssRect | undefined> {
  const { surface, remove } = createLayer('picker');
  const box = add(surface, 'div', 'highlight');
  add(surface, 'div', 'caption').textContent = 'Click an element, or drag a rectangle. Esc cancels.';
  const { promise, resolve } = Promise.withResolvers<Element | CssRect | undefined>();
  const done = new AbortController();
  let start: CssPoint | undefined;

  const target = (event: PointerEvent): Element | CssRect | undefined =>
    dragged(start, pagePoint(event)) ??
    document
      .elementsFromPoint(event.clientX, event.clientY)
      .find(({ localName }) => !localName.startsWith(OWN_TAG_PREFIX));

  surface.onpointerdown = (event) => {
    start = pagePoint(event);
    surface.setPointerCapture(event.pointerId);
  };
  surface.onpointermove = (event) => {
    const marked = target(event);
    if (marked instanceof Element) place(box, viewportRect(marked));
    else if (marked) place(box, { ...marked, x: marked.x - scrollX, y: marked.y - scrollY });
  };
  surface.onpointerup = (event) => resolve(target(event));
  addEventListener('keydown', ({ key }) => key === 'Escape' && resolve(undefined), { signal: done.signal });
  cancelled.addEventListener('abort', () => resolve(undefined), { signal: done.signal });

  return promise.finally(() => {
    done.abort();
    remove();
  });
}
