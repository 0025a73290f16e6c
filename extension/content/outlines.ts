// The numbered outlines of the findings, and the highlight of the element under the user's pointer.
import { areaOf, viewportRect } from '../../js/page/tree.ts';
import type { CssRect } from '../../js/runtime/generated/protocol.ts';
import { type Anchor, locate } from './anchors.ts';
import { add, createLayer, place } from './layer.ts';

export interface Outlined {
  index: number;
  minor: boolean;
  anchors: Anchor[];
}

export interface Outlines {
  /** Sets one finding off from the rest, and shades one element; without them, nothing. */
  highlight(index?: number, suspect?: { element: Element; label: string }): void;
  remove(): void;
}

/** No event tells of every change of layout, so positions are also read again this often. */
const FOLLOW_MS = 300;
/** The side of a number's badge, and of a caption's height, with their gaps. */
const BADGE = 24;

export function drawOutlines(findings: Outlined[], onChoose: (index: number) => void): Outlines {
  const layer = createLayer('outlines');
  const boxes = findings.flatMap(({ index, minor, anchors }) =>
    anchors.map((anchor) => {
      const box = add(layer.surface, 'div', minor ? 'outline minor' : 'outline');
      const number = Object.assign(add(box, 'button', 'number'), { textContent: String(index + 1), tabIndex: -1 });
      number.onclick = (event) => {
        event.stopPropagation();
        onChoose(index);
      };
      return { index, anchor, box, number };
    }),
  );
  let shade: { element: Element; label: string; box: HTMLElement; caption: HTMLElement } | undefined;

  function follow(): void {
    // All reads come before all writes, so that the page is laid out once.
    const rects = boxes.map(({ anchor }) => locate(anchor));
    const shaded = shade && viewportRect(shade.element);
    const corners = new Map<string, number>();
    boxes.forEach(({ box, number }, at) => {
      const rect = rects[at] as CssRect;
      box.hidden = areaOf(rect) === 0 || rect.y + rect.height < 0;
      place(box, rect);
      // Findings on one element would hide each other's numbers.
      const corner = `${Math.round(rect.x / BADGE)} ${Math.round(rect.y / BADGE)}`;
      const earlier = corners.get(corner) ?? 0;
      corners.set(corner, earlier + 1);
      number.style.left = `${Math.max(-BADGE / 2, 2 - rect.x) + earlier * BADGE}px`;
      number.style.top = `${Math.max(-BADGE / 2, 2 - rect.y)}px`;
    });
    if (!shade || !shaded) return;
    place(shade.box, shaded);
    const bottom = shaded.y + shaded.height;
    const away = shaded.y > innerHeight ? '↓' : bottom < 0 ? '↑' : undefined;
    const size = `${Math.round(shaded.width)} × ${Math.round(shaded.height)}`;
    shade.caption.textContent = away ? `${away} ${shade.label} · click to go there` : `${shade.label} · ${size}`;
    shade.caption.style.left = `${Math.max(2, shaded.x)}px`;
    shade.caption.style.top = `${Math.max(4, Math.min(bottom + 6, innerHeight - BADGE - 4))}px`;
  }

  const removed = new AbortController();
  const timer = setInterval(follow, FOLLOW_MS);
  for (const type of ['scroll', 'resize']) addEventListener(type, follow, { capture: true, signal: removed.signal });
  follow();

  return {
    highlight(index, suspect) {
      for (const outline of boxes) outline.box.classList.toggle('active', outline.index === index);
      shade?.box.remove();
      shade?.caption.remove();
      shade = suspect && {
        ...suspect,
        box: add(layer.surface, 'div', 'highlight'),
        caption: add(layer.surface, 'div', 'caption'),
      };
      follow();
    },
    remove() {
      removed.abort();
      clearInterval(timer);
      layer.remove();
    },
  };
}
