import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** Takes files that are dropped or pasted anywhere while `view` shows. Returns whether one is held over the window. */
export function useFileIntake(
  view: RefObject<HTMLElement | null>,
  take: (file: File, ...more: File[]) => void,
): boolean {
  const [dragging, setDragging] = useState(false);

  useEffect(() => {
    const unmounted = new AbortController();
    function on<Type extends keyof DocumentEventMap>(
      type: Type,
      listener: (event: DocumentEventMap[Type]) => void,
    ): void {
      const whileShown = (event: DocumentEventMap[Type]): void =>
        void (view.current?.checkVisibility() && listener(event));
      document.addEventListener(type, whileShown, { signal: unmounted.signal });
    }
    function receive(event: Event, data: DataTransfer | null): void {
      setDragging(false);
      const [file, ...more] = data?.files ?? [];
      if (!file) return;
      event.preventDefault();
      take(file, ...more);
    }
    on('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(true);
    });
    on('dragleave', (event) => event.relatedTarget ?? setDragging(false));
    on('drop', (event) => receive(event, event.dataTransfer));
    on('paste', (event) => receive(event, event.clipboardData));
    return () => unmounted.abort();
  }, [view, take]);

  return dragging;
}
