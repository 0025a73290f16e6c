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

/** Returns the function that stops watching. */
export function watchStyleEdits(onEdit: () => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const observer = new MutationObserver((records) => {
    if (!records.some(isEdit)) return;
    clearTimeout(timer);
    timer = setTimeout(onEdit, QUIET_MS);
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ['href'] });
  return () => {
    clearTimeout(timer);
    observer.disconnect();
  };
}
