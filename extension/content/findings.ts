// A finished report, tied to the elements that it speaks of.
import { pageRect, viewportRect } from '../../js/page/tree.ts';
import type { CssRect, Finding } from '../../js/runtime/generated/protocol.ts';
import type { Probe } from '../../js/runtime/probe.ts';
import { anchorsOf, locate } from './anchors.ts';
import { drawOutlines, type Outlined, type Outlines } from './outlines.ts';

/** What the report knows of one element. */
export interface Inspected {
  /** Where it was when the page was captured. */
  area: CssRect;
  /** Indices of the findings that suspect or outline it. */
  findings: number[];
}

export interface Pointed {
  index?: number;
  suspect?: { node: number; label: string };
  /** Scroll to it, if it is out of view. */
  reveal?: boolean;
}

export interface PageFindings {
  /** Outlines these findings, and no others. */
  outline(indices: number[]): void;
  point(pointed: Pointed): void;
  inspect(element: Element): Inspected | undefined;
}

function reveal(element: Element, { y, height }: CssRect): void {
  const top = Math.max(y, 0);
  if (top < innerHeight && y + height > top) return;
  // A box taller than the screen may hold the area anywhere.
  if (viewportRect(element).height > innerHeight) scrollBy({ top: y - innerHeight / 3, behavior: 'instant' });
  else element.scrollIntoView({ block: 'center', behavior: 'instant' });
}

/** Must run while the page still has the layout that was compared. */
export function tieToPage(findings: Finding[], probe: Probe, onChoose: (index: number) => void): PageFindings {
  const areas = new WeakMap<Element, CssRect>();
  for (let node = 0, element = probe.element(0); element; element = probe.element(++node)) {
    areas.set(element, pageRect(element));
  }
  const tied = findings.map((finding, index): Outlined & { suspects: Element[] } => {
    const suspects = finding.suspects.flatMap(({ node }) => probe.element(node) ?? []);
    return { index, minor: finding.minor, suspects, anchors: anchorsOf(finding, suspects) };
  });
  let outlines: Outlines | undefined;
  let outlined: Outlined[] = [];

  /** The layer is on the page only while it has something to show. */
  function redraw(wanted: boolean): void {
    outlines?.remove();
    outlines = wanted ? drawOutlines(outlined, onChoose) : undefined;
  }

  return {
    outline(indices) {
      outlined = indices.flatMap((index) => tied[index] ?? []);
      redraw(outlined.length > 0);
    },
    point({ index, suspect, reveal: revealing }) {
      const element = suspect && probe.element(suspect.node);
      const anchor = index === undefined ? undefined : tied[index]?.anchors[0];
      if (revealing && element) reveal(element, viewportRect(element));
      else if (revealing && anchor) reveal(anchor.element, locate(anchor));
      if (outlined.length === 0) redraw(element !== undefined);
      outlines?.highlight(index, element && { element, label: suspect.label });
    },
    inspect(element) {
      const area = areas.get(element);
      const involved = tied.filter(
        ({ suspects, anchors }) => suspects.includes(element) || anchors.some((anchor) => anchor.element === element),
      );
      return area && { area, findings: involved.map(({ index }) => index) };
    },
  };
}
