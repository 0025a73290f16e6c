// Ties a report's areas to elements, so that outlines stay on them when the layout changes.
import { areaOf, overlap, pageRect, viewportRect } from '../../js/page/tree.ts';
import type { CssRect, Finding } from '../../js/runtime/generated/protocol.ts';

export interface Anchor {
  element: Element;
  /** The area in fractions of the element's box. */
  part: CssRect;
}

const WHOLE: CssRect = { x: 0, y: 0, width: 1, height: 1 };
/** An area that matches an element's box this well is that box. */
const SAME_BOX = 0.5;
/** More outlines than this for one cause add nothing but work on every scroll. */
const MOST_AREAS = 60;

/** Intersection over union. */
function likeness(a: CssRect, b: CssRect): number {
  const shared = areaOf(overlap(a, b));
  return shared / (areaOf(a) + areaOf(b) - shared);
}

function anchorOf(area: CssRect, candidates: { element: Element; box: CssRect }[]): Anchor[] {
  const [best] = candidates.toSorted((a, b) => likeness(area, b.box) - likeness(area, a.box));
  if (!best) return [];
  const { element, box } = best;
  if (likeness(area, box) >= SAME_BOX) return [{ element, part: WHOLE }];
  const x = (area.x - box.x) / box.width;
  const y = (area.y - box.y) / box.height;
  return [{ element, part: { x, y, width: area.width / box.width, height: area.height / box.height } }];
}

/** Must run while the page still has the layout that was compared. */
export function anchorsOf(finding: Finding, suspects: Element[]): Anchor[] {
  const root = (suspects[0]?.getRootNode() ?? document) as ParentNode;
  const selector = finding.selector.replace(/::?(before|after)\b/g, '');
  const sharers = CSS.supports(`selector(:is(${selector}))`) ? root.querySelectorAll(`:is(${selector})`) : [];
  const candidates = [...suspects, ...sharers, document.documentElement]
    .map((element) => ({ element, box: pageRect(element) }))
    .filter(({ box }) => areaOf(box) > 0);
  return finding.areas.slice(0, MOST_AREAS).flatMap((area) => anchorOf(area, candidates));
}

/** Where the anchored area is now, in the viewport. */
export function locate({ element, part }: Anchor): CssRect {
  const box = viewportRect(element);
  return {
    x: box.x + part.x * box.width,
    y: box.y + part.y * box.height,
    width: part.width * box.width,
    height: part.height * box.height,
  };
}
