/** A hidden tab paints no frames, and nothing may wait on it for ever. */
const FRAME_LIMIT_MS = 1000;

/** Resolves when `work` settles or the time is up, whichever is first. */
export function atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(done, milliseconds);
    work.then(done, done);
  });
}

export async function frames(count: number): Promise<void> {
  for (let frame = 0; frame < count && !document.hidden; frame++) {
    await atMost(FRAME_LIMIT_MS, new Promise((resolve) => requestAnimationFrame(resolve)));
  }
}

export function nextEvent(target: EventTarget, ...types: string[]): Promise<void> {
  const heard = new AbortController();
  return new Promise<void>((resolve) => {
    for (const type of types) target.addEventListener(type, () => resolve(), { signal: heard.signal });
  }).finally(() => heard.abort());
}

/** Keeps events of these types from the page's own listeners. Returns its undo. */
export function mute(types: string[]): () => void {
  const muted = new AbortController();
  const stop = (event: Event): void => {
    // An element's own scrolling goes through: that is how some chart libraries sense a change of size.
    if (!event.type.startsWith('scroll') || event.target === document) event.stopImmediatePropagation();
  };
  for (const type of types) addEventListener(type, stop, { capture: true, signal: muted.signal });
  return () => muted.abort();
}
