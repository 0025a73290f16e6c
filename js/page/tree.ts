// Walks and measures the page across shadow roots and same-origin frames.
import type { CssRect } from '../runtime/generated/protocol.ts';

export interface Tree {
  roots: (Document | ShadowRoot)[];
  /** Ancestors come before their descendants. */
  elements: Element[];
}

/** Pixelblame's own elements have tags that start with this. */
export const OWN_TAG_PREFIX = 'pixelblame-';

/** The elements that may have a shadow root. Asking Chromium is slow, and about a video it answers with its own. */
const SHADOW_HOST = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/** Closed roots too, where an extension asks. */
export function shadowRootOf(element: Element & { openOrClosedShadowRoot?: ShadowRoot | null }): ShadowRoot | null {
  if (element.shadowRoot || !SHADOW_HOST.test(element.localName) || !('offsetWidth' in element))
    return element.shadowRoot;
  return (
    element.openOrClosedShadowRoot ?? globalThis.chrome?.dom?.openOrClosedShadowRoot(element as HTMLElement) ?? null
  );
}

export function readTree(): Tree {
  const tree: Tree = { roots: [document], elements: [] };
  for (const root of tree.roots) {
    for (const element of root.querySelectorAll('*')) {
      if (element.localName.startsWith(OWN_TAG_PREFIX)) continue;
      tree.elements.push(element);
      const inner = shadowRootOf(element) ?? (element as HTMLIFrameElement).contentDocument;
      if (inner) tree.roots.push(inner);
    }
  }
  return tree;
}

/** Goes by name, because `instanceof` fails on elements of other frames. */
export function withTag<Tag extends keyof HTMLElementTagNameMap>(tree: Tree, tag: Tag): HTMLElementTagNameMap[Tag][] {
  return tree.elements.filter((element) => element.localName === tag) as HTMLElementTagNameMap[Tag][];
}

/** The border box, counted from the top window's viewport. */
export function viewportRect(element: Element): CssRect {
  const { x, y, width, height } = element.getBoundingClientRect();
  const frame = element.ownerDocument === document ? null : element.ownerDocument.defaultView?.frameElement;
  if (!frame) return { x, y, width, height };
  const outer = viewportRect(frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: x + outer.x + frame.clientLeft + Number.parseFloat(paddingLeft),
    y: y + outer.y + frame.clientTop + Number.parseFloat(paddingTop),
    width,
    height,
  };
}

/** The border box, counted from the document's top left corner. */
export function pageRect(element: Element): CssRect {
  const rect = viewportRect(element);
  return { ...rect, x: rect.x + scrollX, y: rect.y + scrollY };
}

/** How far a right-to-left page runs past the viewport's left edge, where its coordinates are negative. */
export function leftOverflow(): number {
  const { scrollWidth, clientWidth } = document.scrollingElement ?? document.documentElement;
  return getComputedStyle(document.body ?? document.documentElement).direction === 'rtl'
    ? scrollWidth - clientWidth
    : 0;
}

export const isOneScreen = (): boolean =>
  [document.documentElement, document.body ?? document.documentElement].every(
    ({ scrollWidth, scrollHeight }) => scrollWidth <= innerWidth && scrollHeight <= innerHeight,
  );

export const areaOf = ({ width, height }: CssRect): number => width * height;

export function grown({ x, y, width, height }: CssRect, by: number): CssRect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function overlap(a: CssRect, b: CssRect): CssRect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  const height = Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y);
  return { x, y, width, height };
}

/** Adds a stylesheet without touching the DOM, which no CSP forbids. Returns its undo. */
export function adoptStyle(root: Document | ShadowRoot, css: string): () => void {
  // A sheet can be adopted only in the document whose window made it.
  const view = (root.ownerDocument ?? root).defaultView ?? window;
  // By this media list, which holds everywhere, the probe knows not to blame a rule in it.
  const sheet = new view.CSSStyleSheet({ media: 'all, pixelblame' });
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/** Overrides styles without touching the DOM or the cascade. Returns its undo. */
export function overrideStyle(element: Element, style: Keyframe, options: KeyframeAnimationOptions = {}): () => void {
  const animation = element.animate([style, style], { fill: 'both', ...options });
  // Or the browser drops it once a later override covers the same properties.
  animation.persist();
  return () => animation.cancel();
}
