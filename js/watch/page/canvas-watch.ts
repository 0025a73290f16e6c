// Watches a canvas from inside its page. Its frames go from the browser straight to a worker, past the main thread.
import { PixelblameError } from '../../runtime/failure.ts';
import type { Signal } from '../../runtime/generated/protocol.ts';
import { type Live, type LiveOptions, startLive } from '../live/live.ts';
import type { Update } from '../recording.ts';
import { type Tracked, trackLayers } from './frames.ts';
import { listenAround, POLL_MS } from './signals.ts';
import { arrangementOf, isOnShow, stageAround } from './stage.ts';
import { askTap } from './tap-line.ts';

export type CanvasWatchOptions = Omit<LiveOptions, 'script'> & { script: Blob };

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
  let tracked: Tracked[];
  const script = URL.createObjectURL(options.script);
  onStop(() => URL.revokeObjectURL(script));
  try {
    live = await startLive({ ...options, script, onUpdate, onFailure });
    onStop(() => void live.stop());
    tracked = trackLayers(stage.layers, stopped);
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
  live.follow(tracked.map(({ stream, still }) => ({ stream, still })));
  options.onUpdate(describeBrowser());
  listenAround(main, tell, stopped);

  const timer = setInterval(async () => {
    if (isOnShow(main) && tracked.every(({ track }) => track.readyState === 'live')) return arrange();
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
