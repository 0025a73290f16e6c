// The frames of a stage's canvases, as streams that a worker can read without the main thread.
import { PixelblameError } from '../../runtime/failure.ts';
import type { LayerSource } from '../live/stack.ts';
import { isDrawnIn2d } from './tap-line.ts';

declare class MediaStreamTrackProcessor {
  constructor(init: { track: MediaStreamTrack; maxBufferSize: number });
  readable: ReadableStream<VideoFrame>;
}

declare class MediaStreamTrackGenerator extends MediaStreamTrack {
  constructor(init: { kind: 'video' });
  writable: WritableStream<VideoFrame>;
}

declare const scheduler: { postTask(task: () => void, options: { priority: 'user-blocking' }): Promise<void> };

export interface Tracked extends LayerSource {
  /** It ends if the canvas can no longer be read. Stop it to stop the frames. */
  track: MediaStreamTrack;
}

/** Bridges the moments in which the worker encodes a clip. Past this, the oldest frame is dropped. */
const WAITING_FRAMES = 8;

/** Nothing, of a canvas without pixels. Throws if it holds pictures from another origin. */
function snapshot(canvas: HTMLCanvasElement): VideoFrame | undefined {
  try {
    return new VideoFrame(canvas, { timestamp: performance.now() * 1000 });
  } catch (thrown) {
    if ((thrown as DOMException).name === 'SecurityError') throw thrown;
    return undefined;
  }
}

/**
 * A 2D canvas keeps its picture, so it can be read after each paint. A snapshot shares its pixels, whereas
 * `captureStream` copies them on the main thread, which takes a millisecond where there is no GPU.
 */
function snapshotEachPaint(canvas: HTMLCanvasElement): MediaStreamTrack {
  snapshot(canvas)?.close();
  const track = new MediaStreamTrackGenerator({ kind: 'video' });
  const writer = track.writable.getWriter();
  async function send(): Promise<void> {
    const frame = snapshot(canvas);
    if (frame) await writer.write(frame).finally(() => frame.close());
  }
  requestAnimationFrame(function onFrame() {
    if (track.readyState === 'ended') return;
    requestAnimationFrame(onFrame);
    // This runs once the frame is painted, and ahead of the game's timers.
    scheduler.postTask(send, { priority: 'user-blocking' }).catch(() => track.stop());
  });
  return track;
}

function trackCanvas(canvas: HTMLCanvasElement, isAlone: boolean): Tracked {
  // Most layers of a stack are seldom drawn on, which only `captureStream` knows.
  const track =
    isAlone && isDrawnIn2d(canvas)
      ? snapshotEachPaint(canvas)
      : (canvas.captureStream().getVideoTracks()[0] as MediaStreamTrack);
  const stream = new MediaStreamTrackProcessor({ track, maxBufferSize: WAITING_FRAMES }).readable;
  return { track, stream, still: isAlone ? undefined : snapshot(canvas) };
}

/** Fails as `unscriptable` where frames cannot be had this way. They stop with `stopped`. */
export function trackLayers(layers: HTMLCanvasElement[], stopped: AbortSignal): Tracked[] {
  if (!('MediaStreamTrackProcessor' in globalThis)) {
    throw new PixelblameError('unscriptable', 'Only Chromium hands the frames of a canvas to a worker.');
  }
  try {
    return layers.map((canvas) => {
      const tracked = trackCanvas(canvas, layers.length === 1);
      stopped.addEventListener('abort', () => tracked.track.stop());
      return tracked;
    });
  } catch {
    throw new PixelblameError('unscriptable', 'The canvas holds pictures from another origin, so it cannot be read.');
  }
}
