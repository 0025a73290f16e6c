// The offscreen document's watches, one for each tab that is watched or has a view open.
import { isOwnPage, overPort } from '../messaging/port.ts';
import { WATCH_VIEW_PORT, type WatchViewFunctions } from './state.ts';
import { createTabWatch, type TabWatch } from './tab-watch.ts';

const watches = new Map<number, TabWatch>();

function dropIfUnused(tabId: number): void {
  const watch = watches.get(tabId);
  if (watch && !watch.isRunning() && watch.shelf.views.size === 0) watches.delete(tabId);
}

chrome.runtime.onConnect.addListener((port) => {
  if (!port.name.startsWith(WATCH_VIEW_PORT) || !isOwnPage(port.sender)) return;
  const tabId = Number(port.name.slice(WATCH_VIEW_PORT.length));
  const watch = watches.get(tabId) ?? createTabWatch(tabId, () => dropIfUnused(tabId));
  watches.set(tabId, watch);
  const view = overPort<WatchViewFunctions>(port, watch.commands, () => {
    watch.shelf.views.delete(view);
    dropIfUnused(tabId);
    return new Error('The view was closed.');
  });
  watch.shelf.views.add(view);
  watch.restored.then(() => view.set({ ...watch.shelf.state, ready: true })).catch(() => {});
});

export const mark = (tabId: number): void => watches.get(tabId)?.commands.mark();

export const isWatching = (): boolean => [...watches.values()].some((watch) => watch.isRunning());
