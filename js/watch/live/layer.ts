// The latest frame of one canvas. Drawing a `VideoFrame` queues behind the game's own work on the GPU, for seconds
// where that is emulated, so its bytes are copied out instead.
import { type Pen, penOfSize, type Size } from '../pens.ts';

interface Bytes extends Size {
  pixels: Uint32Array<ArrayBuffer>;
  format: VideoPixelFormat;
}

const PACKED: (VideoPixelFormat | null)[] = ['RGBA', 'RGBX', 'BGRA', 'BGRX'];
const OPAQUE = 0xff000000;

/** Point-samples `from` into the whole of `to`, as RGBA. */
function sample({ pixels, width, height, format }: Bytes, to: ImageData): void {
  const target = new Uint32Array(to.data.buffer);
  const [swaps, alpha] = [format.startsWith('B'), format.endsWith('X') ? OPAQUE : 0];
  const [columns, rows] = [to.width, to.height];
  const [across, down] = [width / columns, height / rows];
  for (let y = 0, at = 0; y < rows; y++) {
    const row = (((y + 0.5) * down) | 0) * width;
    for (let x = 0; x < columns; x++) {
      const pixel = (pixels[row + (((x + 0.5) * across) | 0)] as number) | alpha;
      target[at++] = swaps ? (pixel & 0xff00ff00) | ((pixel & 0xff) << 16) | ((pixel >>> 16) & 0xff) : pixel;
    }
  }
}

export class Layer {
  #latest?: Bytes;
  /** The copy may take a while, during which the latest frame is still painted from. */
  #spare?: Bytes;
  /** One for point samples and one for the whole frame, since each keeps its size. */
  readonly #scratch: { pen: Pen; image: ImageData }[] = [];

  get size(): Size | undefined {
    return this.#latest;
  }

  /** Closes `frame`. */
  async take(frame: VideoFrame): Promise<void> {
    const { width, height } = frame.visibleRect as DOMRectReadOnly;
    const spare = this.#spare?.pixels;
    const pixels = spare?.length === width * height ? spare : new Uint32Array(width * height);
    const isPacked = PACKED.includes(frame.format);
    const format = isPacked ? (frame.format as VideoPixelFormat) : 'RGBA';
    await frame.copyTo(pixels, isPacked ? {} : { format }).finally(() => frame.close());
    [this.#spare, this.#latest] = [this.#latest, { pixels, width, height, format }];
  }

  paint(pen: Pen, x: number, y: number, width: number, height: number): void {
    if (!this.#latest || width * height === 0) return;
    const size = pen.imageSmoothingEnabled ? this.#latest : { width: Math.ceil(width), height: Math.ceil(height) };
    const earlier = this.#scratch[Number(pen.imageSmoothingEnabled)];
    const own = penOfSize(earlier?.pen, size);
    const image = own === earlier?.pen ? earlier.image : new ImageData(size.width, size.height);
    this.#scratch[Number(pen.imageSmoothingEnabled)] = { pen: own, image };
    sample(this.#latest, image);
    own.putImageData(image, 0, 0);
    pen.drawImage(own.canvas, x, y, width, height);
  }
}
