import { type Channel, createLink, type Remote } from '../../js/runtime/rpc.ts';

/** The port that a content script opens to the offscreen document. */
export const PAGE_PORT = 'page';
/** A view's port is named this, followed by its tab's id. */
export const VIEW_PORT = 'view:';

/** Calls over a port. When it closes, `onClose` runs and gives the error with which calls then reject. */
export function overPort<Functions>(port: chrome.runtime.Port, local: object, onClose: () => Error): Remote<Functions> {
  const channel: Channel = {
    post: (message) => port.postMessage(message),
    on: (listener) => port.onMessage.addListener(listener),
  };
  const link = createLink<Functions>(channel, local);
  port.onDisconnect.addListener(() => {
    // Reading it tells the browser that the cause is handled.
    void chrome.runtime.lastError;
    link.close(onClose());
  });
  return link.remote;
}

/** Content scripts share a process with pages, so only the extension's own pages may give commands. */
export const isOwnPage = (sender: chrome.runtime.MessageSender | undefined): boolean =>
  sender?.url?.startsWith(chrome.runtime.getURL('')) ?? false;
