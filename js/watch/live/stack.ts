// The canvases of one game, each as a stream of frames, laid over one another.
import type { CssRect } from '../../runtime/generated/protocol.ts';
import type { Pen, View } from '../pens.ts';
import { Layer } from './layer.ts';

export interface Arrangement {
  /** The colour behind them all. */
  backdrop: string;
  /** From back to front, in shares of the main layer's size. */
  places: CssRect[];
  /** Which layer gives the picture its size. */
  main: number;
}

/** The layers of one game frame arrive within this of each other. */
const TOGETHER_MS = 3;

/** Calls `onView` for each new picture until `stopped`. */
export async function followLayers(
  streams: ReadableStream<VideoFrame>[],
  arrangement: () => Arrangement,
  onView: (view: View) => void,
  stopped: AbortSignal,
): Promise<void> {
  const layers = streams.map(() => new Layer());
  let gathering = false;

  function paint(pen: Pen): void {
    const { backdrop, places } = arrangement();
    const { width, height } = pen.canvas;
    pen.fillStyle = backdrop;
    pen.fillRect(0, 0, width, height);
    for (const [layer, { x, y, ...size }] of places.entries()) {
      layers[layer]?.paint(pen, x * width, y * height, size.width * width, size.height * height);
    }
  }

  function show(): void {
    gathering = false;
    const main = layers[arrangement().main]?.size;
    if (main && !stopped.aborted) onView({ width: main.width, height: main.height, paint });
  }

  const sink = (layer: number): UnderlyingSink<VideoFrame> => ({
    async write(frame) {
      await layers[layer]?.take(frame);
      if (streams.length === 1) return show();
      if (!gathering) setTimeout(show, TOGETHER_MS);
      gathering = true;
    },
  });
  await Promise.all(
    streams.map((stream, layer) => stream.pipeTo(new WritableStream(sink(layer)), { signal: stopped })),
  );
}
