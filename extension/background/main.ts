// The background: the toolbar, and the browser calls that other contexts lack. It keeps no state worth losing.
import type { CssRect } from '../../js/runtime/generated/protocol.ts';
import { clientOf, serve } from '../messaging/call.ts';
import type { OffscreenFunctions } from '../offscreen/main.ts';
import { watchFunctions } from '../watch/background.ts';
import { createCamera } from './capture.ts';
import { explainRefusal } from './failures.ts';
import type { Platform } from './platform.ts';
import { type Displaced, moveWindow, putBack } from './window.ts';

export const offscreen = clientOf<OffscreenFunctions>('offscreen');

function createFunctions(platform: Platform) {
  const capture = createCamera(platform);
  let opening: Promise<void> | undefined;

  return {
    /** The tab's viewport as a data URL. */
    captureTab: (tabId: number, format: 'png' | 'jpeg') => capture(tabId, { format }),
    /** Only where the browser `drawsAnyArea`. */
    captureArea: (tabId: number, rect: CssRect) => capture(tabId, { format: 'png', rect }),
    traits: async () => ({ drawsAnyArea: platform.drawsAnyArea, paintsSizeLabel: await platform.paintsSizeLabel() }),

    /** Resolves once the document that owns the runs is there to be called. */
    openOffscreen(): Promise<void> {
      opening ??= platform.createOffscreen('offscreen.html').finally(() => {
        opening = undefined;
      });
      return opening;
    },

    async inject(tabId: number, file: string, world: 'ISOLATED' | 'MAIN' = 'ISOLATED'): Promise<void> {
      const execute = (): Promise<unknown> =>
        chrome.scripting.executeScript({ target: { tabId }, files: [file], world });
      await execute()
        // A document that was on its way out has a successor by the time this is known.
        .catch((refusal: Error) => (/removed/.test(refusal.message) ? execute() : Promise.reject(refusal)))
        .catch(async (refusal: Error) => {
          throw await explainRefusal(platform, tabId, refusal);
        });
    },

    ...watchFunctions((tabId, refusal) => explainRefusal(platform, tabId, refusal)),

    windowOf: async (tabId: number) => chrome.windows.get((await chrome.tabs.get(tabId)).windowId),
    moveWindow,
    setWindowState: (windowId: number, state: chrome.windows.Window['state']) =>
      chrome.windows.update(windowId, { state }),
    zoomOf: (tabId: number) => chrome.tabs.getZoom(tabId),
    zoomTab: platform.zoomTab,
    putBack: (tabId: number, displaced: Displaced) => putBack(platform, tabId, displaced),
  };
}

export type BrowserFunctions = ReturnType<typeof createFunctions>;

export function start(platform: Platform): void {
  const functions = createFunctions(platform);
  serve('background', functions);

  const openPanel = (tabId: number): Promise<unknown> =>
    Promise.all([platform.openPanel(tabId, `panel.html?tab=${tabId}`), functions.openOffscreen()]);

  // Not `openPanelOnActionClick`, which grants no access to the tab.
  chrome.action.onClicked.addListener(async ({ id }) => {
    if (id === undefined) return;
    await openPanel(id);
    await offscreen.accessGranted(id);
  });

  chrome.commands.onCommand.addListener(async (command, tab) => {
    if (tab?.id === undefined) return;
    if (command === 'mark') return functions.openOffscreen().then(() => offscreen.mark(tab.id as number));
    await openPanel(tab.id);
    await offscreen.compare(tab.id);
  });
}
