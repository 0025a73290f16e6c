// The browser decodes the picture formats that the engine lacks.
import { PixelblameError } from '../runtime/failure.ts';
import { checkFileSize } from '../runtime/file-size.ts';
import type { CssSize } from '../runtime/generated/protocol.ts';
import { toDataUrl } from './data-url.ts';

/** What a canvas can hold. */
const CANVAS_SIDE = 65_535;
const CANVAS_PIXELS = 16_384 ** 2;
/** Room for an XML declaration, a doctype and a generator's comment. */
const HEADER_BYTES = 1024;

export function canvasOf({ width, height }: CssSize): OffscreenCanvasRenderingContext2D {
  if (Math.max(width, height) > CANVAS_SIDE || width * height > CANVAS_PIXELS) {
    throw new PixelblameError(
      'too-large',
      `The browser cannot draw a picture of ${width}×${height}. Use a smaller one.`,
    );
  }
  return new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
}

async function browserFormat(file: Blob): Promise<{ name: string; type: string } | undefined> {
  if (/^ftypavi[fs]/.test(await file.slice(4, 12).text())) return { name: 'AVIF', type: 'image/avif' };
  const header = await file.slice(0, HEADER_BYTES).text();
  const isSvg = /^\s*</.test(header) && header.split('<html')[0]?.includes('<svg');
  return isSvg ? { name: 'SVG', type: 'image/svg+xml' } : undefined;
}

/** As an image, an SVG runs no script and loads nothing. */
async function redrawAsPng(file: Blob, { name, type }: { name: string; type: string }): Promise<Blob> {
  const image = new Image();
  // From a blob URL, an SVG with a `foreignObject` would taint the canvas.
  image.src = await toDataUrl(new Blob([file], { type }));
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () =>
      reject(new PixelblameError('bad-picture', `The ${name} file is truncated or damaged. Export it again.`));
  });
  const context = canvasOf({ width: image.naturalWidth, height: image.naturalHeight });
  context.drawImage(image, 0, 0);
  return context.canvas.convertToBlob();
}

/** A copy of the file, or a PNG of it if it is AVIF or SVG. */
export async function readablePicture(file: Blob): Promise<Blob> {
  checkFileSize('The file', file.size);
  const format = await browserFormat(file);
  // A copy, because a `File` stops being readable when the designer exports over it.
  return format ? await redrawAsPng(file, format) : new Blob([await file.arrayBuffer()], { type: file.type });
}
