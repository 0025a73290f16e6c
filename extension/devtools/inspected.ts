// The inspected page, as DevTools reaches it. Expressions run beside the content script, where `DevToolsHandle` is.
import type { Inspected } from '../content/findings.ts';

export const { tabId } = chrome.devtools.inspectedWindow;

function evaluate<Value>(expression: string): Promise<Value | undefined> {
  return new Promise((resolve) =>
    chrome.devtools.inspectedWindow.eval(expression, { useContentScriptContext: true }, (value, _exception) =>
      resolve((value ?? undefined) as Value | undefined),
    ),
  );
}

export const selectInElements = (node: number): void => void evaluate(`void inspect(pixelblame.element(${node}))`);

/** What the report knows of the node that is selected in Elements. A text node stands for its element. */
export const inspectSelected = (): Promise<Inspected | undefined> =>
  evaluate('pixelblame.inspect($0.nodeType === Node.ELEMENT_NODE ? $0 : $0.parentElement)');

/** DevTools has a theme of its own, which need not be the system's. */
export function followTheme(): void {
  const apply = (theme: string): void => {
    document.documentElement.style.colorScheme = theme === 'dark' ? 'dark' : 'light';
  };
  apply(chrome.devtools.panels.themeName);
  chrome.devtools.panels.setThemeChangeHandler(apply);
}
