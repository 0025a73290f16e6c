// Pixelblame's drawings on a page: above everything, out of the page's reach, and gone without a trace.

import { adoptStyle, OWN_TAG_PREFIX } from '../../js/page/tree.ts';
import type { CssRect } from '../../js/runtime/generated/protocol.ts';
import css from './layer.css' with { type: 'text' };

export interface Layer {
  /** Fills the viewport, in the top layer. */
  surface: HTMLElement;
  remove(): void;
}

export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: ParentNode,
  tag: Tag,
  className: string,
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

export function place(element: HTMLElement, { x, y, width, height }: CssRect): void {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

export function createLayer(name: string): Layer {
  const host = document.createElement(OWN_TAG_PREFIX + name);
  const root = host.attachShadow({ mode: 'closed' });
  adoptStyle(root, css);
  const surface = add(root, 'div', `surface ${name}`);
  surface.popover = 'manual';
  surface.style.zoom = String(1 / document.documentElement.currentCSSZoom);
  document.documentElement.append(host);
  surface.showPopover();
  return { surface, remove: () => host.remove() };
}
