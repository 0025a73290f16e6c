// The service worker: the toolbar, and the browser calls that other contexts lack. It keeps no state worth losing.
import { clientOf, serve } from '../messaging/call.ts';
import type { OffscreenFunctions } from '../offscreen/main.ts';
import { captureTab } from './capture.ts';
import { explainRefusal } from './failures.ts';
import { moveWindow, unzoomTab, zoomTab } from './window.ts';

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
    const execute = (): Promise<unknown> => chrome.scripting.executeScript({ target: { tabId }, files: [file], world });
    await execute()
      // A document that was on its way out has a successor by the time this is known.
      .catch((refusal: Error) => (/removed/.test(refusal.message) ? execute() : Promise.reject(refusal)))
      .catch(async (refusal: Error) => {
        throw await explainRefusal(tabId, refusal);
      });
  },

  windowOf: async (tabId: number) => chrome.windows.get((await chrome.tabs.get(tabId)).windowId),
  moveWindow,
  setWindowState: (windowId: number, state: chrome.windows.Window['state']) =>
    chrome.windows.update(windowId, { state }),
  zoomOf: (tabId: number) => chrome.tabs.getZoom(tabId),
  zoomTab,
  unzoomTab,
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
