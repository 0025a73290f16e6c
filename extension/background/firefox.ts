// Firefox's entry point: an event page, with a sidebar. A frame in this page stands in for the offscreen document.
import { nextEvent } from '../../js/page/waiting.ts';
import { offscreen, start } from './main.ts';

/** Firefox's own namespace, as far as Chromium's types lack it. */
declare const browser: {
  sidebarAction: { setPanel(details: { tabId: number; panel: string }): Promise<void>; open(): Promise<void> };
};

/** Firefox unloads an event page after 30 s without a call to the browser, and every result with it. */
const HEARTBEAT_MS = 10_000;

async function stayWhileInUse(): Promise<void> {
  if (await offscreen.isInUse()) await chrome.runtime.getPlatformInfo();
}

start({
  openPanel: (tabId, panel) =>
    Promise.all([browser.sidebarAction.setPanel({ tabId, panel }), browser.sidebarAction.open()]),

  async createOffscreen(src) {
    if (document.querySelector('iframe')) return;
    await nextEvent(document.body.appendChild(Object.assign(document.createElement('iframe'), { src })), 'load');
    setInterval(stayWhileInUse, HEARTBEAT_MS);
  },

  capturesPerSecond: Number.POSITIVE_INFINITY,
  drawsAnyArea: true,
  paintsSizeLabel: async () => false,
  // Firefox zooms only whole sites.
  zoomTab: (tabId, factor) => chrome.tabs.setZoom(tabId, factor),
  unzoomTab: (tabId, found) => chrome.tabs.setZoom(tabId, found),
  explainNoAccess: async () =>
    'Firefox ends access whenever a page is loaded or reloaded. Click the Pixelblame icon in the toolbar to grant it.',
});
