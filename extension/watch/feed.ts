// Gets a game's frames to the checks. The best way is in the game's own frame, which sees every one. Where that
// is closed, the tab is captured instead, a few times a second, and the checks run here.
import { readModel } from '../../js/game/model-store.ts';
import { atMost } from '../../js/page/waiting.ts';
import { PixelblameError, toFailure } from '../../js/runtime/failure.ts';
import type { CssRect, Failure, Look, Signal } from '../../js/runtime/generated/protocol.ts';
import { fromDataUrl } from '../../js/ui/data-url.ts';
import { type Live, startLive } from '../../js/watch/live/live.ts';
import type { Resumption, Update } from '../../js/watch/recording.ts';
import { browser } from '../messaging/browser.ts';
import { type FrameLink, linkFrame } from './frame-link.ts';

export interface Feed {
  signal(signal: Signal): Promise<unknown>;
  setIntended(looks: Look[]): Promise<unknown>;
  /** Resolves once the last update has been sent. */
  stop(): Promise<void>;
}

export interface FeedOptions {
  tabId: number;
  picked?: CssRect;
  from: Resumption;
  intended: Look[];
  onUpdate(update: Update): void;
  /** `navigated` means that the game may be looked for again. */
  onFailure(failure: Failure): void;
}

export interface Game {
  /** The tab's address. */
  url: string;
  /** The frame with the canvas, if there is access to it. */
  frameId?: number;
  closedOrigin?: string;
  /** The part of the page that it was looked for in. */
  picked?: CssRect;
}

/** A canvas with this share of a closed frame's area is inside that frame, or at least no mere widget beside it. */
const CANVAS_SHARE = 0.25;
/** Input to a closed frame is not seen, so a pause would be taken for a freeze if motion could be followed. */
const CAPTURE_MS = { open: 100, closed: 500 };
/** A page that has hung cannot say goodbye. */
const STOP_LIMIT_MS = 10_000;
const SAMPLED = 'The tab was captured a few times a second, so flicker, freezes and seams may have been missed.';

const packaged = async (name: string): Promise<Blob> => (await fetch(name)).blob();
const modelFiles = async () =>
  [await packaged('inference_bg.wasm'), (await readModel())?.onnx ?? (await packaged('glitch.onnx'))] as const;
export const pause = (milliseconds: number) => new Promise<undefined>((resolve) => setTimeout(resolve, milliseconds));

/** Nothing, if the tab shows no game now. */
export async function findGame(tabId: number, picked?: CssRect): Promise<Game | undefined> {
  const frames = await browser.surveyFrames(tabId, picked);
  const top = frames.find(({ frameId }) => frameId === 0);
  if (!top) return undefined;
  const { url, surfaceUrl, closedFrame } = top;
  const reached = frames.filter((frame) => closedFrame && URL.parse(frame.url)?.origin === closedFrame.origin);
  const inPick = closedFrame ? reached : frames.filter((frame) => frame.url === surfaceUrl);
  const [best] = (picked ? inPick : frames).toSorted((a, b) => b.canvasArea - a.canvasArea);
  if (best && best.canvasArea > CANVAS_SHARE * (closedFrame?.area ?? 0)) return { url, picked, frameId: best.frameId };
  return closedFrame && { url, picked, closedOrigin: reached.length > 0 ? undefined : closedFrame.origin };
}

async function feedInPage(frameId: number, options: FeedOptions): Promise<Feed> {
  const { tabId, picked, from, intended, onUpdate, onFailure } = options;
  const { frame, close } = await linkFrame(tabId, frameId, { update: onUpdate, signal() {}, failed: onFailure });
  try {
    const [script, engine] = await Promise.all([packaged('watch-worker.js'), packaged('engine_bg.wasm')]);
    await frame.watch({ script, engine, from, intended }, picked);
  } catch (thrown) {
    close();
    throw thrown;
  }
  modelFiles()
    .then((files) => frame.addModel(...files))
    .catch((thrown) => onFailure(toFailure(thrown)));
  return {
    signal: (signal) => frame.signal(signal),
    setIntended: (looks) => frame.setIntended(looks),
    stop: () => atMost(STOP_LIMIT_MS, frame.stop()).then(close),
  };
}

async function capture(tabId: number, { frame }: FrameLink): Promise<[Blob, CssRect] | undefined> {
  const place = await frame.place();
  if (!place) return undefined;
  // It fails while another tab is in front.
  const url = await browser.captureTab(tabId, 'jpeg').catch((thrown) => {
    if (toFailure(thrown).code !== 'capture-failed') throw thrown;
  });
  // A crop made for another layout would take in the page around the game.
  const isStill = JSON.stringify(place) === JSON.stringify(await frame.place());
  return url && isStill ? [await fromDataUrl(url), place] : undefined;
}

async function feedByCapture(reason: string, spacingMs: number, options: FeedOptions): Promise<Feed> {
  const { tabId, from, intended, onFailure } = options;
  let [live, explained, stopped]: [Live | undefined, number, boolean] = [undefined, 0, false];
  const fail = (thrown: unknown) => onFailure(toFailure(thrown));
  const signal = (heard: Signal) => live?.watcher.signal(heard);
  const link = await linkFrame(tabId, 0, { update: options.onUpdate, signal, failed: onFailure });
  function onUpdate(update: Update): void {
    options.onUpdate(update);
    if (update.type !== 'event' || update.event.id <= explained || stopped) return;
    explained = update.event.id;
    link.frame.lookForErrors().catch(fail);
  }
  async function stop(): Promise<void> {
    stopped = true;
    link.close();
    await live?.stop();
  }

  async function keepCapturing({ watcher }: Live): Promise<void> {
    for (let wasSeen = true; !stopped; ) {
      const [captured] = await Promise.all([capture(tabId, link), pause(spacingMs)]);
      if (wasSeen !== Boolean(captured)) await watcher.signal({ type: captured ? 'shown' : 'hidden' });
      wasSeen = Boolean(captured);
      if (captured) await watcher.show(...captured);
    }
  }

  try {
    const engine = await packaged('engine_bg.wasm');
    live = await startLive({ script: 'watch-worker.js', engine, from, intended, onUpdate, onFailure: fail });
    await link.frame.listen(options.picked);
  } catch (thrown) {
    await stop();
    throw thrown;
  }
  const { watcher, addModel } = live;
  onUpdate({ type: 'unchecked', text: `${reason} ${SAMPLED}` });
  Promise.all([keepCapturing(live), modelFiles().then((files) => addModel(...files))]).catch(fail);
  return { signal: (heard) => watcher.signal(heard), setIntended: (looks) => watcher.setIntended(looks), stop };
}

export async function startFeed({ frameId }: Game, options: FeedOptions): Promise<Feed> {
  if (frameId === undefined)
    return feedByCapture('The game is in a frame of another site.', CAPTURE_MS.closed, options);
  return feedInPage(frameId, options).catch((thrown) => {
    if (!(thrown instanceof PixelblameError) || thrown.code !== 'unscriptable') throw thrown;
    return feedByCapture(thrown.message, frameId === 0 ? CAPTURE_MS.open : CAPTURE_MS.closed, options);
  });
}
