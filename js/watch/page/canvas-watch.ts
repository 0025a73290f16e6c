// Watches a canvas from inside its page. Its frames go from the browser straight to a worker, past the main thread.
import { PixelblameError } from '../../runtime/failure.ts';
import type { Signal } from '../../runtime/generated/protocol.ts';
import { type Live, type LiveOptions, startLive } from '../live/live.ts';
import type { Update } from '../recording.ts';
import { listenAround, POLL_MS } from './signals.ts';
import { arrangementOf, isOnShow, stageAround } from './stage.ts';
import { askTap } from './tap-line.ts';

declare class MediaStreamTrackProcessor {
  constructor(init: { track: MediaStreamTrack; maxBufferSize: number });
  readable: ReadableStream<VideoFrame>;
}

export type CanvasWatchOptions = Omit<LiveOptions, 'script'> & { script: Blob };

/** Bridges the moments in which the worker encodes a clip. Past this, the oldest frame is dropped. */
const WAITING_FRAMES = 4;

function capture(canvas: HTMLCanvasElement): MediaStreamTrack {
  if (!('MediaStreamTrackProcessor' in globalThis)) {
    throw new PixelblameError('unscriptable', 'Only Chromium hands the frames of a canvas to a worker.');
  }
  try {
    return canvas.captureStream().getVideoTracks()[0] as MediaStreamTrack;
  } catch {
    throw new PixelblameError('unscriptable', 'The canvas holds pictures from another origin, so it cannot be read.');
  }
}

export function describeBrowser(): Update {
  return { type: 'environment', environment: { browser: navigator.userAgent, displayScale: devicePixelRatio } };
}

/**
 * Fails as `unscriptable` where frames cannot be had this way. `onFailure` is told `navigated` if the canvas leaves
 * the page, after which the game may be looked for again.
 */
export async function watchCanvas(main: HTMLCanvasElement, options: CanvasWatchOptions): Promise<Live> {
  const stopping = new AbortController();
  const { signal: stopped } = stopping;
  const onStop = (undo: () => void) => stopped.addEventListener('abort', undo);
  onStop(() => askTap(document, 'close'));
  let live: Live;
  let explained = 0;

  function onFailure(failure: Error): void {
    stopping.abort();
    options.onFailure(failure);
  }
  // A watcher that has stopped needs no signals, and one that a page has forged is refused.
  const tell = (signal: Signal) => void live.watcher.signal(signal).catch(() => {});
  function onUpdate(update: Update): void {
    options.onUpdate(update);
    if (update.type !== 'event' || update.event.id <= explained) return;
    explained = update.event.id;
    askTap(main, 'errors').forEach(tell);
  }

  const stage = stageAround(main);
  const tracks: MediaStreamTrack[] = [];
  const script = URL.createObjectURL(options.script);
  onStop(() => URL.revokeObjectURL(script));
  onStop(() => {
    for (const track of tracks) track.stop();
  });
  try {
    live = await startLive({ ...options, script, onUpdate, onFailure });
    onStop(() => void live.stop());
    for (const layer of stage.layers) tracks.push(capture(layer));
  } catch (thrown) {
    stopping.abort();
    throw thrown;
  }

  let arranged = '';
  function arrange(): void {
    const arrangement = arrangementOf(stage);
    if (JSON.stringify(arrangement) === arranged) return;
    arranged = JSON.stringify(arrangement);
    live.watcher.arrange(arrangement).catch(() => {});
  }
  arrange();
  live.follow(tracks.map((track) => new MediaStreamTrackProcessor({ track, maxBufferSize: WAITING_FRAMES }).readable));
  options.onUpdate(describeBrowser());
  listenAround(main, tell, stopped);

  const timer = setInterval(async () => {
    if (isOnShow(main) && tracks.every(({ readyState }) => readyState === 'live')) return arrange();
    clearInterval(timer);
    await live.stop();
    onFailure(new PixelblameError('navigated', 'The canvas has left the page.'));
  }, POLL_MS);
  onStop(() => clearInterval(timer));

  return {
    ...live,
    async stop() {
      await live.stop();
      stopping.abort();
    },
  };
}
