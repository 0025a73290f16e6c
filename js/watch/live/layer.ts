// The latest frame of one canvas. Drawing a `VideoFrame` queues behind the game's own work on the GPU, for seconds
// where that is emulated, so its bytes are copied out and sampled here instead.
import type { CssRect } from '../../runtime/generated/protocol.ts';
import type { Size } from '../pens.ts';

interface Bytes extends Size {
  pixels: Int32Array<ArrayBuffer>;
  format: VideoPixelFormat;
}

const PACKED: (VideoPixelFormat | null)[] = ['RGBA', 'RGBX', 'BGRA', 'BGRX'];
const OPAQUE = 0xff000000 | 0;
const RED_AND_BLUE = 0x00ff00ff;

// These work on the four bytes of a pixel at once.
const mean = (a: number, b: number): number => ((a & b) + (((a ^ b) & 0xfefefefe) >>> 1)) | 0;
const swapped = (pixel: number): number => (pixel & 0xff00ff00) | ((pixel & 0xff) << 16) | ((pixel >>> 16) & 0xff);

function over(pixel: number, under: number): number {
  const alpha = pixel >>> 24;
  const mix = (a: number, b: number) => Math.imul(a & RED_AND_BLUE, alpha) + Math.imul(b & RED_AND_BLUE, 256 - alpha);
  return OPAQUE | ((mix(pixel, under) >>> 8) & RED_AND_BLUE) | (mix(pixel >>> 8, under >>> 8) & 0xff00);
}

/** For each of `count` pixels, which of the layer's `size` lies at `shift` of its width: -1 where none does. */
function sources(count: number, start: number, extent: number, size: number, shift: number): Int32Array {
  const found = new Int32Array(count);
  for (let at = 0; at < count; at++) {
    const source = Math.floor((((at + shift) / count - start) / extent) * size);
    found[at] = source >= 0 && source < size ? source : -1;
  }
  return found;
}

export class Layer {
  #latest?: Bytes;
  /** The copy may take a while, during which the latest frame is still painted from. */
  #spare?: Bytes;

  get size(): Size | undefined {
    return this.#latest;
  }

  /** Closes `frame`. */
  async take(frame: VideoFrame): Promise<void> {
    const { width, height } = frame.visibleRect as DOMRectReadOnly;
    const spare = this.#spare?.pixels;
    const pixels = spare?.length === width * height ? spare : new Int32Array(width * height);
    const isPacked = PACKED.includes(frame.format);
    const format = isPacked ? (frame.format as VideoPixelFormat) : 'RGBA';
    await frame.copyTo(pixels, isPacked ? {} : { format }).finally(() => frame.close());
    [this.#spare, this.#latest] = [this.#latest, { pixels, width, height, format }];
  }

  /** Lays it over `into`, of which `place` holds shares. A smooth pixel is the mean of two on its diagonal. */
  paint(into: ImageData, place: CssRect, smooth: boolean): void {
    if (!this.#latest) return;
    const { pixels, width, height, format } = this.#latest;
    const target = new Int32Array(into.data.buffer);
    const [swaps, alpha] = [format.startsWith('B'), format.endsWith('X') ? OPAQUE : 0];
    const columns = (shift: number) => sources(into.width, place.x, place.width, width, shift);
    const rows = (shift: number) => sources(into.height, place.y, place.height, height, shift);
    const [near, far] = smooth ? [0.25, 0.75] : [0.5, 0.5];
    const [lefts, rights, tops, bottoms] = [columns(near), columns(far), rows(near), rows(far)];
    for (let y = 0; y < tops.length; y++) {
      const [top, bottom] = [(tops[y] as number) * width, (bottoms[y] as number) * width];
      if ((top | bottom) < 0) continue;
      for (let x = 0, at = y * lefts.length; x < lefts.length; x++, at++) {
        const left = lefts[x] as number;
        const right = rights[x] as number;
        if ((left | right) < 0) continue;
        const own = mean(pixels[top + left] as number, pixels[bottom + right] as number) | alpha;
        if ((own & OPAQUE) === 0) continue;
        const pixel = swaps ? swapped(own) : own;
        target[at] = (pixel & OPAQUE) === OPAQUE ? pixel : over(pixel, target[at] as number);
      }
    }
  }
}
