// Knows when the page was last resized, whether by a run, by the user or by DevTools.
import { frames } from '../../js/page/waiting.ts';

/** For a second after a resize, an open DevTools paints the page's size onto it, where a capture sees it. */
const SIZE_LABEL_MS = 1100;

export interface Resizes {
  readonly lastAt: number;
  /** For a resize that the browser knows nothing of. */
  note(): void;
  sizeLabelGone(): Promise<void>;
  stop(): void;
}

export function watchResizes(): Resizes {
  // What came before this script is unknown, and the side panel that brought it has just taken its room.
  let lastAt = performance.now();
  function note(): void {
    lastAt = performance.now();
  }
  function onResize({ isTrusted }: Event): void {
    if (!isTrusted) return;
    note();
    // The label's second begins once it is drawn, by a task that is queued by now and is slow the first time.
    setTimeout(note);
  }
  addEventListener('resize', onResize);
  const labelLeft = (): number => lastAt + SIZE_LABEL_MS - performance.now();

  return {
    get lastAt() {
      return lastAt;
    },
    note,
    async sizeLabelGone() {
      do {
        await new Promise((resolve) => setTimeout(resolve, labelLeft()));
        // A resize is told of with the next frame.
        await frames(1);
      } while (labelLeft() > 0);
    },
    stop: () => removeEventListener('resize', onResize),
  };
}
