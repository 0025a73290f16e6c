// The line to a tab's content script. It lasts as long as the tab's document does.
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { Remote } from '../../js/runtime/rpc.ts';
import type { PageEvents, PageFunctions } from '../content/main.ts';
import { browser } from '../messaging/browser.ts';
import { overPort, PAGE_PORT } from '../messaging/port.ts';

export type Page = Remote<PageFunctions>;

/** A script that has run connects at once, unless its page was already on its way out. */
const CONNECT_LIMIT_MS = 15_000;

export const navigatedAway = (): PixelblameError =>
  new PixelblameError('navigated', 'The page navigated away during the comparison. Let it load, then compare again.');

const expected = new Map<number | undefined, (port: chrome.runtime.Port) => void>();

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === PAGE_PORT) expected.get(port.sender?.tab?.id)?.(port);
});

export async function linkPage(tabId: number, events: PageEvents, onGone: () => void): Promise<Page> {
  const { promise, resolve, reject } = Promise.withResolvers<Page>();
  const onClose = (): Error => {
    onGone();
    return navigatedAway();
  };
  expected.set(tabId, (port) => resolve(overPort<PageFunctions>(port, events, onClose)));
  try {
    await browser.inject(tabId, 'content.js');
    setTimeout(() => reject(navigatedAway()), CONNECT_LIMIT_MS);
    return await promise;
  } finally {
    expected.delete(tabId);
  }
}
