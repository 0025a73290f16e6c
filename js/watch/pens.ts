// Frames, and the canvases that they are copied through.

export type Pen = OffscreenCanvasRenderingContext2D;

export interface Size {
  width: number;
  height: number;
}

/** What the game shows now, at its own size. It may be painted any number of times. */
export interface View extends Size {
  /** Fills the whole of `into`, opaquely. Unless `smooth`, each pixel is one of the game's own. */
  paint(into: ImageData, smooth: boolean): void;
}

/** Every frame is checked at this size, whatever its own shape: `GLANCE` in src/watch. */
export const GLANCE: Size = { width: 256, height: 144 };

/** Reuses `image` if it has the size. */
export const imageOfSize = (image: ImageData | undefined, { width, height }: Size): ImageData =>
  image?.width === width && image.height === height ? image : new ImageData(width, height);

let scratch: Pen | undefined;

/** The one canvas that pixels pass through. It only grows, since a new size reallocates it. */
function scratchFor({ width, height }: Size): Pen {
  scratch ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }) as Pen;
  if (scratch.canvas.width < width) scratch.canvas.width = width;
  if (scratch.canvas.height < height) scratch.canvas.height = height;
  return scratch;
}

/** A view of an opaque picture, such as a frame of a video, that `draw` can put in the corner of a canvas. */
export function drawnView({ width, height }: Size, draw: (pen: Pen, size: Size) => void): View {
  function paint(into: ImageData, smooth: boolean): void {
    const pen = Object.assign(scratchFor(into), { imageSmoothingEnabled: smooth });
    draw(pen, into);
    into.data.set(pen.getImageData(0, 0, into.width, into.height).data);
  }
  return { width, height, paint };
}
