// Draws the findings over the page, for a picture of it.
import type { Finding } from '../runtime/generated/protocol.ts';

const COLORS = { major: '#e11d48', minor: '#b45309' };
const BADGE_SIDE = 22;

function box(css: string, text = ''): HTMLElement {
  const element = document.createElement('pixelblame-mark');
  // Through the CSSOM, which a CSP does not restrict.
  element.style.cssText = `all: initial; position: absolute; ${css}`;
  element.textContent = text;
  return element;
}

/** Returns its undo. */
export function outline(findings: Finding[]): () => void {
  const layer = box('top: 0; left: 0');
  // The most important finding is drawn last, on top.
  for (const [index, { areas, minor }] of [...findings.entries()].reverse()) {
    const color = minor ? COLORS.minor : COLORS.major;
    for (const { x, y, width, height } of areas) {
      const frame = `outline: 2px ${minor ? 'dashed' : 'solid'} ${color}; background: ${color}14`;
      const badge = `min-width: ${BADGE_SIDE}px; font: bold 13px/${BADGE_SIDE}px sans-serif; text-align: center;
        border-radius: ${BADGE_SIDE}px; color: white; background: ${color}`;
      const corner = `left: ${Math.max(0, x - BADGE_SIDE * 0.75)}px; top: ${Math.max(0, y - BADGE_SIDE * 0.75)}px`;
      layer.append(
        box(`left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px; ${frame}`),
        box(`${corner}; ${badge}`, String(index + 1)),
      );
    }
  }
  layer.popover = 'manual';
  document.documentElement.append(layer);
  layer.showPopover();
  return () => layer.remove();
}
