// A clock that runs only when told to, so that minutes of play take seconds. Playwright's yields after every timer.

export const TICK_MS = 1000 / 60;

interface Timer {
  due: number;
  every?: number;
  run(): void;
}

/** Returns a function that plays one animation frame, with the timers that fall before it. */
export function installClock(): () => void {
  const timers = new Map<number, Timer>();
  const frames = new Map<number, FrameRequestCallback>();
  const epoch = Date.now();
  let [now, lastId] = [0, 0];

  const timer =
    (repeats: boolean) =>
    (callback: (...args: unknown[]) => void, delay = 0, ...args: unknown[]): number => {
      const wait = Math.max(Number(delay) || 0, 1);
      timers.set(++lastId, { due: now + wait, every: repeats ? wait : undefined, run: () => callback(...args) });
      return lastId;
    };
  const requestAnimationFrame = (callback: FrameRequestCallback): number => {
    frames.set(++lastId, callback);
    return lastId;
  };
  Object.assign(globalThis, {
    setTimeout: timer(false),
    setInterval: timer(true),
    clearTimeout: (id: number) => timers.delete(id),
    clearInterval: (id: number) => timers.delete(id),
    requestAnimationFrame,
    webkitRequestAnimationFrame: requestAnimationFrame,
    cancelAnimationFrame: (id: number) => frames.delete(id),
    Date: new Proxy(Date, { construct: (Real, args) => Reflect.construct(Real, args.length ? args : [epoch + now]) }),
  });
  Date.now = () => Math.floor(epoch + now);
  performance.now = () => now;

  /** A game's own exceptions are no reason to stop playing. */
  function guarded(run: () => void): void {
    try {
      run();
    } catch {}
  }

  return () => {
    now += TICK_MS;
    for (const [id, due] of [...timers]) {
      if (due.due > now || !timers.has(id)) continue;
      if (due.every) due.due = Math.max(due.due + due.every, now);
      else timers.delete(id);
      guarded(due.run);
    }
    const callbacks = [...frames.values()];
    frames.clear();
    for (const callback of callbacks) guarded(() => callback(now));
  };
}
