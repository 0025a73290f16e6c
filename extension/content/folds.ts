// Some scripts fold a menu when the window narrows, and never unfold it. Their resize handlers toggle classes.

export interface Folds {
  /** Puts back the classes that resize handlers have left changed, and says whether there were any. */
  undo(): boolean;
  /** Runs the page's resize handlers, though its size is the same. */
  provoke(): void;
  stop(): void;
}

/** With `unfolding`, what a handler toggles is undone before it is painted. */
export function watchFolds(unfolding: boolean): Folds {
  const toggled = new Map<Element, Map<string, boolean>>();

  function note({ target, oldValue }: MutationRecord): void {
    const element = target as Element;
    const had = new Set(oldValue?.match(/\S+/g));
    const names = toggled.get(element) ?? new Map<string, boolean>();
    for (const name of [...had, ...element.classList]) {
      if (had.has(name) !== element.classList.contains(name) && !names.has(name)) names.set(name, had.has(name));
    }
    toggled.set(element, names);
  }

  function undo(): boolean {
    const left = [...toggled].flatMap(([{ classList }, names]) =>
      [...names].filter(([name, had]) => classList.contains(name) !== had).map(([name]) => ({ classList, name })),
    );
    for (const { classList, name } of left) classList.toggle(name);
    return left.length > 0;
  }

  // The page's handlers run before any that is added now. What they do falls between a new size and that frame's end.
  const sizeNow = (): string => `${innerWidth} ${innerHeight}`;
  let handled = sizeNow();
  const observer = new MutationObserver((records) => sizeNow() !== handled && records.forEach(note));
  observer.observe(document, { subtree: true, attributeFilter: ['class'], attributeOldValue: true });
  function onResize(): void {
    requestAnimationFrame(() => {
      handled = sizeNow();
      if (unfolding) undo();
    });
  }
  addEventListener('resize', onResize);
  return {
    undo,
    provoke() {
      handled = '';
      dispatchEvent(new Event('resize'));
    },
    stop() {
      observer.disconnect();
      removeEventListener('resize', onResize);
    },
  };
}
