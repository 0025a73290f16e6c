// Chromium's entry point: a service worker, with a side panel and an offscreen document.
import { start } from './main.ts';

start({
  openPanel: (tabId, path) =>
    Promise.all([chrome.sidePanel.setOptions({ tabId, path }), chrome.sidePanel.open({ tabId })]),

  async createOffscreen(url) {
    if (await chrome.offscreen.hasDocument()) return;
    await chrome.offscreen.createDocument({
      url,
      reasons: ['WORKERS', 'BLOBS'],
      justification: 'Runs the comparison in a worker, so that the side panel and DevTools share one result.',
    });
  },

  capturesPerSecond: 2,
  drawsAnyArea: false,
  // Every open DevTools loads the extension's DevTools page.
  paintsSizeLabel: async () => (await chrome.runtime.getContexts({ contextTypes: ['DEVELOPER_TOOLS'] })).length > 0,

  async zoomTab(tabId, factor) {
    // This tab alone, not the site's other tabs, and not beyond its next navigation.
    await chrome.tabs.setZoomSettings(tabId, { scope: 'per-tab' });
    await chrome.tabs.setZoom(tabId, factor);
  },

  async unzoomTab(tabId, found) {
    if ((await chrome.tabs.getZoomSettings(tabId)).scope !== 'per-tab') return;
    // First, because a site with no zoom of its own takes over the tab's.
    await chrome.tabs.setZoom(tabId, found);
    await chrome.tabs.setZoomSettings(tabId, { scope: 'per-origin' });
  },

  async explainNoAccess() {
    const advice =
      'access ends when a tab moves to another site. Click the Pixelblame icon in the toolbar to grant it.';
    // The address is hidden from an extension that has no access to the tab, so a local file cannot be told apart.
    return (await chrome.extension.isAllowedFileSchemeAccess())
      ? advice
      : `${advice} For a local file, first right-click the icon, choose "Manage extension" and turn on "Allow access to file URLs".`;
  },
});
