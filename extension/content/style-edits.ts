// Notices a hot reload: a stylesheet that is rewritten, swapped or taken away.

/** A bundler replaces several sheets for one save. */
const QUIET_MS = 400;

const isSheet = (node: Node | null): boolean =>
  node instanceof HTMLStyleElement || (node instanceof HTMLLinkElement && node.relList.contains('stylesheet'));

/** Sheets that are only added do not count: CSS-in-JS libraries add them as the user clicks around. */
function isEdit({ type, target, removedNodes }: MutationRecord): boolean {
  if (type === 'characterData') return isSheet(target.parentNode);
  if (type === 'attributes') return isSheet(target);
  return isSheet(target) ? removedNodes.length > 0 : [...removedNodes].some(isSheet);
}

const allSheets = (): string =>
  [...document.querySelectorAll('style, link')]
    .filter(isSheet)
    .map((sheet) => sheet.outerHTML)
    .join();

export interface StyleWatch {
  /** Takes the present sheets as compared. Some pages rewrite theirs for a run's width and back, which is no edit. */
  settle(): void;
  stop(): void;
}

export function watchStyleEdits(onEdit: () => void): StyleWatch {
  let compared: string | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const observer = new MutationObserver((records) => {
    if (!records.some(isEdit)) return;
    clearTimeout(timer);
    timer = setTimeout(() => allSheets() !== compared && onEdit(), QUIET_MS);
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ['href'] });
  return {
    settle() {
      compared = allSheets();
    },
    stop() {
      clearTimeout(timer);
      observer.disconnect();
    },
  };
}
