// The picture work that needs a browser: formats that the engine lacks, thumbnails, and baselines.
import { startEngine } from '../../js/runtime/engine-client.ts';
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { CssSize, Tile } from '../../js/runtime/generated/protocol.ts';
import { toDataUrl } from '../../js/ui/data-url.ts';

export const ENGINE_SCRIPT = 'engine-worker.js';

export interface Picture {
  /** In a format that the engine reads. */
  picture: Blob;
  size: CssSize;
  thumbnail: string;
}

/** The engine's own limit, applied before a file is read at all. */
const MOST_BYTES = 256 << 20;
/** What a canvas can hold. */
const CANVAS_SIDE = 65_535;
const CANVAS_PIXELS = 16_384 ** 2;
/** Twice the side at which the panel shows it. */
const THUMBNAIL_SIDE = 96;
/** Room for an XML declaration, a doctype and a generator's comment. */
const HEADER_BYTES = 1024;

function canvasOf({ width, height }: CssSize): OffscreenCanvasRenderingContext2D {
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
  const isSvg = /^\s*</.test(header) && header.includes('<svg') && !header.includes('<html');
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

async function thumbnailOf(picture: Blob, { width, height }: CssSize): Promise<string> {
  const side = Math.min(width, height);
  const size = { width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE };
  const resize = { resizeWidth: size.width, resizeHeight: size.height, resizeQuality: 'high' } as const;
  const context = canvasOf(size);
  // A picture that only the engine can decode is still worth comparing.
  await createImageBitmap(picture, 0, 0, side, side, resize).then(
    (bitmap) => context.drawImage(bitmap, 0, 0),
    () => undefined,
  );
  return toDataUrl(await context.canvas.convertToBlob());
}

/** Rejects with the reason if the file is no usable picture. */
export async function readPicture(file: Blob): Promise<Picture> {
  if (file.size > MOST_BYTES) {
    throw new PixelblameError(
      'too-large',
      `The file is larger than ${MOST_BYTES >> 20} MB. Export it at a lower scale.`,
    );
  }
  const format = await browserFormat(file);
  // A copy, because a `File` stops being readable when the designer exports over it.
  const picture = format ? await redrawAsPng(file, format) : new Blob([await file.arrayBuffer()], { type: file.type });
  const engine = startEngine(ENGINE_SCRIPT);
  const size = await engine.remote.checkPicture(picture).finally(engine.stop);
  return { picture, size, thumbnail: await thumbnailOf(picture, size) };
}

/** The tiles of a whole page as one PNG, with its pixels per CSS pixel. */
export async function stitch(tiles: Tile[], page: CssSize): Promise<{ picture: Blob; scale: number }> {
  let context: OffscreenCanvasRenderingContext2D | undefined;
  let scale = 1;
  for (const { area, png } of tiles) {
    const bitmap = await createImageBitmap(new Blob([png as Uint8Array<ArrayBuffer>]));
    scale = Number((bitmap.width / area.width).toFixed(4));
    context ??= canvasOf({ width: Math.round(page.width * scale), height: Math.round(page.height * scale) });
    context.drawImage(bitmap, Math.round(area.x * scale), Math.round(area.y * scale));
    bitmap.close();
  }
  return { picture: await (context ?? canvasOf(page)).canvas.convertToBlob(), scale };
}
