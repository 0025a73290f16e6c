// Canvases that frames are copied to.

export type Pen = OffscreenCanvasRenderingContext2D;

export interface Size {
  width: number;
  height: number;
}

/** What the game shows now, at its own size. It may be painted any number of times. */
export interface View extends Size {
  /** Covers the whole of the pen's canvas, opaquely. */
  paint(pen: Pen): void;
}

/** Every frame is checked at this size, whatever its own shape: `GLANCE` in src/watch. */
export const GLANCE: Size = { width: 256, height: 144 };

export const createPen = ({ width, height }: Size): Pen =>
  new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }) as Pen;

export const pixelsOf = (pen: Pen): ImageData => pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);

/** Reuses `pen` if it has the size, since assigning one reallocates even then. */
export function penOfSize(pen: Pen | undefined, size: Size): Pen {
  return pen?.canvas.width === size.width && pen.canvas.height === size.height ? pen : createPen(size);
}

/** A view of one opaque picture, such as a frame of a video. */
export function viewOf(picture: CanvasImageSource, { width, height }: Size): View {
  return { width, height, paint: (pen) => pen.drawImage(picture, 0, 0, pen.canvas.width, pen.canvas.height) };
}
