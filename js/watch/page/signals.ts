// What the page tells besides its frames. It only listens.
import type { Signal } from '../../runtime/generated/protocol.ts';
import { askTap } from './tap-line.ts';

type Tell = (signal: Signal) => void;

const INPUTS = ['keydown', 'keyup', 'pointerdown', 'pointerup', 'pointermove', 'wheel', 'blur', 'pointerlockchange'];
/** A mouse reports up to a thousand moves a second. */
const MOVE_MS = 200;
const CONTEXT_EVENTS = {
  webglcontextlost: 'context-lost',
  contextlost: 'context-lost',
  webglcontextrestored: 'context-restored',
  contextrestored: 'context-restored',
} as const;
export const POLL_MS = 250;
const NOT_ASSETS = /\/favicon\.ico$/;

function listenToPlayer(tell: Tell, stopped: AbortSignal): void {
  const options = { capture: true, passive: true, signal: stopped };
  let lastMove = Number.NEGATIVE_INFINITY;
  function onInput({ type, timeStamp }: Event): void {
    if (type === 'pointermove' && timeStamp - lastMove < MOVE_MS) return;
    lastMove = timeStamp;
    tell({ type: 'input' });
  }
  for (const type of INPUTS) addEventListener(type, onInput, options);
  addEventListener('visibilitychange', () => tell({ type: document.hidden ? 'hidden' : 'shown' }), options);
  if (document.hidden) tell({ type: 'hidden' });
}

function listenToContext(canvas: Element, tell: Tell, stopped: AbortSignal): void {
  for (const [name, type] of Object.entries(CONTEXT_EVENTS)) {
    canvas.addEventListener(name, () => tell({ type }), { signal: stopped });
  }
}

/** Loads that failed before watching began are told too. */
function listenToAssets(tell: Tell, stopped: AbortSignal): void {
  const observer = new PerformanceObserver((list) => {
    for (const { name, responseStatus, responseEnd } of list.getEntries() as PerformanceResourceTiming[]) {
      const url = new URL(name);
      // Another origin's status reads as 0 whether it failed or not.
      const failed = responseStatus >= 400 || (responseStatus === 0 && url.origin === location.origin);
      if (!failed || !url.protocol.startsWith('http') || NOT_ASSETS.test(url.pathname)) continue;
      // A query often holds a token, and this goes into tickets.
      const text = `${url.origin}${url.pathname} failed to load${responseStatus ? ` (HTTP ${responseStatus})` : ''}.`;
      tell({ type: 'asset-failed', text, secondsAgo: (performance.now() - responseEnd) / 1000 });
    }
  });
  observer.observe({ type: 'resource', buffered: true });
  stopped.addEventListener('abort', () => observer.disconnect());
}

/** Returns a function to call a few times a second, for what has no events: a dialog over the game, and gamepads. */
function createPoll(canvas: Element, tell: Tell): () => void {
  let [front, buttons]: [Element | null | undefined, string] = [undefined, ''];
  return () => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const inFront = document.elementFromPoint(x + width / 2, y + height / 2);
    if (front !== undefined && inFront !== front) tell({ type: 'covered' });
    front = inFront;
    const pressed = String(gamepads().map((pad) => pad?.buttons.map((button) => button.pressed)));
    if (buttons && pressed !== buttons) tell({ type: 'input' });
    buttons = pressed;
  };
}

function gamepads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // A frame's policy may forbid them.
    return [];
  }
}

/** Tells all that happens around `game` until `stopped`. */
export function listenAround(game: Element, tell: Tell, stopped: AbortSignal): void {
  listenToPlayer(tell, stopped);
  listenToContext(game, tell, stopped);
  listenToAssets(tell, stopped);
  const poll = createPoll(game, tell);
  const timer = setInterval(() => {
    poll();
    askTap(game, 'tally').forEach(tell);
  }, POLL_MS);
  stopped.addEventListener('abort', () => clearInterval(timer));
}
