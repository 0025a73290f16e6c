// Notices a hot reload of markup, which has to be told from what the user does and what the page does by itself.
import { changedBy } from '../../js/page/stillness.ts';

/** Elsewhere there is no development server, and a change that nobody asked for is an advert or a feed. */
const DEVELOPMENT_HOST = /^(localhost|127\.[\d.]+|\[::1\]|(10|192\.168)\.[\d.]+)$|\.(localhost|local|test)$/;
/** Longer than a clock takes to tick again, which gives it away. */
const QUIET_MS = 1500;
/** A page answers a scroll or new code within this time. */
const ANSWER_MS = 1000;
/** An element that has changed unasked this often, with no new code, is a carousel or a poller's. */
const MOST_UNEXPLAINED = 2;

export interface MarkupWatch {
  /** What changes while the page is not watched, as during a run, is taken to change by itself. */
  setWatching(watching: boolean): void;
  stop(): void;
}

export function watchMarkupEdits(onEdit: () => void): MarkupWatch {
  if (!DEVELOPMENT_HOST.test(location.hostname)) return { setWatching() {}, stop() {} };
  const unexplained = new WeakMap<Element, number>();
  const changes = new Map<Element, number>();
  let watching = false;
  /** From a click or a key until the user leaves for another window, however long the page takes to answer. */
  let inUse = false;
  let [stirredAt, codeAt] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function judge(): void {
    const hasNewCode = performance.now() - codeAt < QUIET_MS + ANSWER_MS;
    let edited = hasNewCode;
    for (const [element, times] of changes) {
      const earlier = unexplained.get(element) ?? 0;
      edited ||= times === 1 && earlier < MOST_UNEXPLAINED;
      if (!hasNewCode) unexplained.set(element, times === 1 ? earlier + 1 : MOST_UNEXPLAINED);
    }
    forget();
    if (edited) onEdit();
  }

  function forget(): void {
    clearTimeout(timer);
    changes.clear();
  }

  const mutations = new MutationObserver((records) => {
    if (watching && (inUse || performance.now() - stirredAt < ANSWER_MS)) return;
    for (const element of new Set(records.flatMap(changedBy))) {
      if (!watching) unexplained.set(element, MOST_UNEXPLAINED);
      else {
        if (changes.size === 0) timer = setTimeout(judge, QUIET_MS);
        changes.set(element, (changes.get(element) ?? 0) + 1);
      }
    }
  });
  mutations.observe(document, { subtree: true, childList: true, characterData: true, attributeOldValue: true });

  const loads = new PerformanceObserver((list) => {
    const entries = list.getEntries() as PerformanceResourceTiming[];
    if (watching && !inUse && entries.some(({ initiatorType }) => initiatorType === 'script'))
      codeAt = performance.now();
  });
  loads.observe({ type: 'resource' });

  const stopped = new AbortController();
  function on(types: string[], listener: (event: Event) => void): void {
    for (const type of types) addEventListener(type, listener, { capture: true, signal: stopped.signal });
  }
  on(['pointerdown', 'keydown', 'blur'], ({ type, target }) => {
    inUse = type !== 'blur' || (inUse && target !== window);
  });
  on(['pointermove', 'scroll', 'resize'], () => {
    if (watching) stirredAt = performance.now();
  });

  return {
    setWatching(on) {
      forget();
      [watching, inUse] = [on, false];
    },
    stop() {
      forget();
      stopped.abort();
      mutations.disconnect();
      loads.disconnect();
    },
  };
}
