// The service worker: the toolbar, and the browser calls that other contexts lack. It keeps no state worth losing.
import { clientOf, serve } from '../messaging/call.ts';
import type { OffscreenFunctions } from '../offscreen/main.ts';
import { captureTab } from './capture.ts';
import { explainRefusal } from './failures.ts';
import { moveWindow } from './window.ts';

const offscreen = clientOf<OffscreenFunctions>('offscreen');
let opening: Promise<void> | undefined;

async function createOffscreen(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) return;
  await chrome.offscreen.createDocument({
    url: 'offscreen.html',
    reasons: ['WORKERS', 'BLOBS'],
    justification: 'Runs the comparison in a worker, so that the side panel and DevTools share one result.',
  });
}

const functions = {
  captureTab,

  /** Resolves once the document that owns the runs is there to be called. */
  openOffscreen(): Promise<void> {
    opening ??= createOffscreen().finally(() => {
      opening = undefined;
    });
    return opening;
  },

  async inject(tabId: number, file: string, world: 'ISOLATED' | 'MAIN' = 'ISOLATED'): Promise<void> {
    await chrome.scripting.executeScript({ target: { tabId }, files: [file], world }).catch(async (refusal) => {
      throw await explainRefusal(tabId, refusal);
    });
  },

  windowOf: async (tabId: number) => chrome.windows.get((await chrome.tabs.get(tabId)).windowId),
  moveWindow,
  setWindowState: (windowId: number, state: chrome.windows.Window['state']) =>
    chrome.windows.update(windowId, { state }),
  zoomOf: (tabId: number) => chrome.tabs.getZoom(tabId),

  /** Zooms this tab alone; without a factor it goes back to the zoom that the user keeps for the site. */
  async zoomTab(tabId: number, factor?: number): Promise<void> {
    await chrome.tabs.setZoomSettings(tabId, { scope: factor ? 'per-tab' : 'per-origin' });
    if (factor) await chrome.tabs.setZoom(tabId, factor);
  },
};

export type BrowserFunctions = typeof functions;

serve('background', functions);

/** The browser opens a panel only during the user's gesture, so nothing may be awaited first. */
async function openPanel(tabId: number): Promise<void> {
  await Promise.all([
    chrome.sidePanel.setOptions({ tabId, path: `panel.html?tab=${tabId}` }),
    chrome.sidePanel.open({ tabId }),
    functions.openOffscreen(),
  ]);
}

// Not `openPanelOnActionClick`, which grants no access to the tab.
chrome.action.onClicked.addListener(async ({ id }) => {
  if (id === undefined) return;
  await openPanel(id);
  await offscreen.accessGranted(id);
});

chrome.commands.onCommand.addListener(async (_command, tab) => {
  if (tab?.id === undefined) return;
  await openPanel(tab.id);
  await offscreen.compare(tab.id);
});
