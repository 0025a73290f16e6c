/** Canvases the injector owns: the composited frame and stand-ins for broken textures. */
import { between, chance, faultColor, pick, type Rgb } from './random.ts';

// Offscreen contexts have their own prototype, so the recorder never sees these calls.
export type Picture = OffscreenCanvasRenderingContext2D;

/** Longer side of a saved frame: about twice the model's input, at half the disk of full size. */
const SAVED_SIDE = 640;
/** A channel must move this far (of 255) for a pixel to count as changed; see corpus.py. */
const CHANGED_LEVEL = 32;

export function blankPicture(width: number, height: number): Picture {
  return new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as Picture;
}

export function copyOf(source: HTMLCanvasElement | OffscreenCanvas): Picture {
  const copy = blankPicture(source.width, source.height);
  copy.drawImage(source, 0, 0);
  return copy;
}

function backdropOf(element: Element | null): string {
  if (!element) return 'white';
  const color = getComputedStyle(element).backgroundColor;
  return color === 'rgba(0, 0, 0, 0)' ? backdropOf(element.parentElement) : color;
}

/** The page's visible canvases, stacked and cropped to the largest. */
export function composite(): Picture {
  const layers = [...document.querySelectorAll('canvas')]
    .filter((canvas) => canvas.width * canvas.height > 0 && canvas.checkVisibility())
    .map((canvas) => ({ canvas, box: canvas.getBoundingClientRect() }));
  const [main] = [...layers].sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height);
  if (!main) throw new Error('the page shows no canvas');
  const { x, y, width, height } = main.box;
  const scale = Math.min(1, SAVED_SIDE / Math.max(width, height));
  const picture = blankPicture(Math.round(width * scale), Math.round(height * scale));
  picture.fillStyle = backdropOf(main.canvas);
  picture.fillRect(0, 0, width, height);
  for (const { canvas, box } of layers) {
    picture.imageSmoothingEnabled = canvas.width >= box.width * scale;
    const [left, top] = [(box.x - x) * scale, (box.y - y) * scale];
    picture.drawImage(canvas, left, top, box.width * scale, box.height * scale);
  }
  return picture;
}

export function changedShare(a: Picture, b: Picture): number {
  const { width, height } = a.canvas;
  const first = a.getImageData(0, 0, width, height).data;
  const second = b.getImageData(0, 0, width, height).data;
  const moved = (i: number) => Math.abs((first[i] ?? 0) - (second[i] ?? 0)) > CHANGED_LEVEL;
  let changed = 0;
  for (let i = 0; i < first.length; i += 4) {
    if (moved(i) || moved(i + 1) || moved(i + 2)) changed++;
  }
  return changed / (width * height);
}

function texture(side: number, texel: (x: number, y: number) => Rgb): Picture {
  const image = new ImageData(side, side);
  for (let i = 0; i < side * side; i++) {
    image.data.set([...texel(i % side, Math.floor(i / side)), 255], i * 4);
  }
  const picture = blankPicture(side, side);
  picture.putImageData(image, 0, 0);
  return picture;
}

export function flatTexture(): Picture {
  const color = faultColor();
  return texture(2, () => color);
}

export function checkerTexture(): Picture {
  const color: Rgb = chance(0.7) ? [255, 0, 255] : faultColor();
  return texture(pick([2, 4, 8, 16]), (x, y) => ((x + y) % 2 ? color : [0, 0, 0]));
}

export function noiseTexture(side = pick([32, 64, 128, 256])): Picture {
  return texture(side, () => [between(0, 255), between(0, 255), between(0, 255)]);
}
