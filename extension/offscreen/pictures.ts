// The picture work that needs a browser: thumbnails and baselines.
import type { CssSize, Tile } from '../../js/runtime/generated/protocol.ts';
import { toDataUrl } from '../../js/ui/data-url.ts';
import { canvasOf, readablePicture } from '../../js/ui/picture-file.ts';
import { takeEngine } from './engines.ts';

export interface Picture {
  /** In a format that the engine reads. */
  picture: Blob;
  size: CssSize;
  thumbnail: string;
}

/** Twice the side at which the panel shows it. */
const THUMBNAIL_SIDE = 96;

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
  const picture = await readablePicture(file);
  const engine = takeEngine();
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
