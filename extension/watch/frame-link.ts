// The line to the frame that has the game. It lasts as long as that frame's document does.
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { Remote } from '../../js/runtime/rpc.ts';
import { browser } from '../messaging/browser.ts';
import { overPort } from '../messaging/port.ts';
import type { FrameEvents, FrameFunctions } from './content.ts';
import { WATCHED_PORT } from './state.ts';

export interface FrameLink {
  frame: Remote<FrameFunctions>;
  close(): void;
}

/** A script that has run connects at once, unless its page was already on its way out. */
const CONNECT_LIMIT_MS = 15_000;

const left = () => new PixelblameError('navigated', 'The page was left or reloaded.');
const expected = new Map<number | undefined, (port: chrome.runtime.Port) => void>();

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === WATCHED_PORT) expected.get(port.sender?.tab?.id)?.(port);
});

/** `events.failed` is also told when the document goes. */
export async function linkFrame(tabId: number, frameId: number, events: FrameEvents): Promise<FrameLink> {
  const { promise, resolve, reject } = Promise.withResolvers<FrameLink>();
  const onClose = (): Error => {
    events.failed(left());
    return left();
  };
  expected.set(tabId, (port) => resolve({ frame: overPort(port, events, onClose), close: () => port.disconnect() }));
  try {
    await browser.connectFrame(tabId, frameId);
    setTimeout(() => reject(left()), CONNECT_LIMIT_MS);
    return await promise;
  } finally {
    expected.delete(tabId);
  }
}
