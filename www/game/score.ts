import type { World } from './world.ts';

const SIZE = 22;
const canvas = new OffscreenCanvas(480, 160);
const pen = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;

/** Sets the score glyph by glyph, as a game with a font atlas does. */
export function paintScore({ gems, distance }: World, glyphScale: number): OffscreenCanvas {
  pen.reset();
  Object.assign(pen, { fillStyle: '#fff', strokeStyle: '#1d2b4a', lineWidth: 4, lineJoin: 'round' });
  for (const [row, line] of [`Gems ${gems}`, `Distance ${Math.floor(distance)} m`].entries()) {
    let x = 20;
    const y = 14 + SIZE * glyphScale + row * SIZE * 1.3;
    for (const glyph of line) {
      pen.font = `bold ${SIZE * glyphScale}px system-ui, sans-serif`;
      pen.strokeText(glyph, x, y);
      pen.fillText(glyph, x, y);
      x += pen.measureText(glyph).width / glyphScale;
    }
  }
  return canvas;
}
