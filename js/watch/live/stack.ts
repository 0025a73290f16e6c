// The canvases of one game, each as a stream of frames, laid over one another.
import type { CssRect } from '../../runtime/generated/protocol.ts';
import type { View } from '../pens.ts';
import { Layer } from './layer.ts';

export interface Arrangement {
  /** The red, green and blue behind them all. */
  backdrop: number[];
  /** From back to front, in shares of the main layer's size. */
  places: CssRect[];
  /** Which layer gives the picture its size. */
  main: number;
}

export interface LayerSource {
  stream: ReadableStream<VideoFrame>;
  /** What it shows now. A stream has frames only when its canvas is drawn on, and a background may never be. */
  still?: VideoFrame;
}

/** The layers of one game frame arrive within this of each other. */
const TOGETHER_MS = 3;

/** Calls `onView` for each new picture until `stopped`. */
export async function followLayers(
  sources: LayerSource[],
  arrangement: () => Arrangement,
  onView: (view: View) => void,
  stopped: AbortSignal,
): Promise<void> {
  const layers = sources.map(() => new Layer());
  let gathering = false;

  function paint(into: ImageData, smooth: boolean): void {
    const { backdrop, places } = arrangement();
    const [color = 0] = new Int32Array(Uint8Array.of(...backdrop, 255).buffer);
    new Int32Array(into.data.buffer).fill(color);
    for (const [layer, place] of places.entries()) layers[layer]?.paint(into, place, smooth);
  }

  function show(): void {
    gathering = false;
    const size = layers[arrangement().main]?.size ?? layers.find((layer) => layer.size)?.size;
    if (size && !stopped.aborted) onView({ width: size.width, height: size.height, paint });
  }

  async function follow({ stream, still }: LayerSource, index: number): Promise<void> {
    const layer = layers[index] as Layer;
    async function write(frame: VideoFrame): Promise<void> {
      await layer.take(frame);
      if (layers.length === 1) return show();
      if (!gathering) setTimeout(show, TOGETHER_MS);
      gathering = true;
    }
    if (still) await layer.take(still);
    await stream.pipeTo(new WritableStream({ write }), { signal: stopped });
  }
  await Promise.all(sources.map(follow));
}
