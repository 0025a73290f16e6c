// Watch's hands in a frame. Whatever it starts ends when its port closes.
import { pictureRect, survey } from '../../js/game/surfaces.ts';
import { areaOf } from '../../js/page/tree.ts';
import { PixelblameError, toFailure } from '../../js/runtime/failure.ts';
import type { CssRect, Failure, Look, Signal } from '../../js/runtime/generated/protocol.ts';
import type { Remote } from '../../js/runtime/rpc.ts';
import type { Live } from '../../js/watch/live/live.ts';
import { type CanvasWatchOptions, describeBrowser, watchCanvas } from '../../js/watch/page/canvas-watch.ts';
import { listenAround } from '../../js/watch/page/signals.ts';
import { canvasArea, closestTo, gameCanvas, isOwnCanvas } from '../../js/watch/page/stage.ts';
import { askTap } from '../../js/watch/page/tap-line.ts';
import type { Update } from '../../js/watch/recording.ts';
import { visiblePart } from '../game/page/visibility.ts';
import { overPort } from '../messaging/port.ts';
import { WATCHED_PORT } from './state.ts';

export interface FrameSurvey {
  url: string;
  /** Of this frame's own game canvas, in CSS pixels. */
  canvasArea: number;
  /** The document that holds its largest surface, or the picked one. */
  surfaceUrl?: string;
  /** That surface, if it is a frame that cannot be looked into from here. */
  closedFrame?: { area: number; origin?: string };
}

export interface FrameEvents {
  update(update: Update): void;
  signal(signal: Signal): void;
  failed(failure: Failure): void;
}

/** With less of the game than this in view, a capture would not be of the game. */
const LEAST_SEEN = 0.5;

const gone = () => new PixelblameError('navigated', 'The game has left the page.');

/** The canvas or closed frame that the game is on. `picked` is a part of the top page, and means nothing in a frame. */
function findSurface(picked?: CssRect): Element | undefined {
  const { surfaces, passedOver } = survey();
  const elements = surfaces.map(({ element }) => element);
  if (!picked || window !== top) return elements[0];
  return closestTo({ ...picked, x: picked.x - scrollX, y: picked.y - scrollY }, [...elements, ...passedOver]);
}

function findCanvas(picked?: CssRect): HTMLCanvasElement | undefined {
  return picked && window === top ? [findSurface(picked)].find(isOwnCanvas) : gameCanvas();
}

function surveyFrame(picked?: CssRect): FrameSurvey {
  const surface = findSurface(picked);
  const source = surface?.localName === 'iframe' ? URL.parse((surface as HTMLIFrameElement).src) : null;
  const origin = source?.protocol.startsWith('http') ? source.origin : undefined;
  const closedFrame = surface?.localName === 'iframe' ? { area: areaOf(pictureRect(surface)), origin } : undefined;
  const surfaceUrl = surface?.ownerDocument.URL;
  return { url: location.href, canvasArea: canvasArea(findCanvas(picked)), surfaceUrl, closedFrame };
}

function createFunctions(owner: () => Remote<FrameEvents>, closed: AbortSignal) {
  let live: Live | undefined;
  let surface: Element | undefined;
  // The owner may have gone.
  const quietly = (call: Promise<unknown>) => void call.catch(() => {});
  const tell = (signal: Signal) => quietly(owner().signal(signal));
  closed.addEventListener('abort', () => {
    void live?.stop();
    askTap(document, 'close');
  });

  return {
    /** Watches every frame of this document's canvas, here in the page. */
    async watch(options: Omit<CanvasWatchOptions, 'onUpdate' | 'onFailure'>, picked?: CssRect): Promise<void> {
      const canvas = findCanvas(picked);
      if (!canvas) throw gone();
      live = await watchCanvas(canvas, {
        ...options,
        onUpdate: (update) => quietly(owner().update(update)),
        onFailure: (failure) => quietly(owner().failed(toFailure(failure))),
      });
      if (closed.aborted) await live.stop();
    },
    addModel: (inference: Blob, model: Blob) => live?.addModel(inference, model),
    signal: (signal: Signal) => live?.watcher.signal(signal),
    setIntended: (looks: Look[]) => live?.watcher.setIntended(looks),
    stop: () => live?.stop(),

    /** Sends only signals, for an owner that captures the tab itself. */
    listen(picked?: CssRect): void {
      surface = findSurface(picked);
      if (!surface) throw gone();
      quietly(owner().update(describeBrowser()));
      listenAround(surface, tell, closed);
    },
    lookForErrors: (): void => askTap(surface ?? document, 'errors').forEach(tell),

    /** Where the game is, in shares of the window. Nothing while it is out of sight. */
    async place(): Promise<CssRect | undefined> {
      if (!surface?.isConnected) throw gone();
      if (document.hidden) return undefined;
      const part = await visiblePart(surface);
      if (!(areaOf(part) / areaOf(pictureRect(surface)) >= LEAST_SEEN)) return undefined;
      const { x, y, width, height } = part;
      return { x: x / innerWidth, y: y / innerHeight, width: width / innerWidth, height: height / innerHeight };
    },
  };
}

export type FrameFunctions = ReturnType<typeof createFunctions>;

function connect(): void {
  const closing = new AbortController();
  const functions = createFunctions(() => owner, closing.signal);
  const owner: Remote<FrameEvents> = overPort(chrome.runtime.connect({ name: WATCHED_PORT }), functions, () => {
    closing.abort();
    return new Error('Watching has stopped.');
  });
}

declare global {
  var pixelblameWatch: { survey: typeof surveyFrame; connect(): void } | undefined;
}

globalThis.pixelblameWatch = { survey: surveyFrame, connect };
