import { useEffect, useState } from 'preact/hooks';
import type { Remote } from '../../js/runtime/rpc.ts';
import { applyUpdate } from '../../js/watch/recording.ts';
import { browser } from '../messaging/browser.ts';
import { overPort } from '../messaging/port.ts';
import { WATCH_VIEW_PORT, type WatchState, type WatchViewFunctions } from './state.ts';
import type { WatchCommands } from './tab-watch.ts';

export interface Watch {
  state: WatchState;
  commands: Remote<WatchCommands>;
}

/** Keeps a view of a broken installation from spinning. */
const RECONNECT_MS = 500;

/** The tab's watch, once it has answered. */
export function useWatch(tabId: number): Watch | undefined {
  const [watch, setWatch] = useState<Watch>();

  useEffect(() => {
    async function connect(): Promise<void> {
      await browser.openOffscreen();
      let state = {} as WatchState;
      const view: WatchViewFunctions = {
        set(change) {
          state = { ...state, ...change };
          if (state.ready) setWatch({ state, commands });
        },
        update: (update) => state.recording && view.set({ recording: applyUpdate(state.recording, update) }),
      };
      const commands = overPort<WatchCommands>(chrome.runtime.connect({ name: WATCH_VIEW_PORT + tabId }), view, () => {
        setTimeout(connect, RECONNECT_MS);
        return new Error('Pixelblame restarted.');
      });
    }
    void connect();
  }, [tabId]);

  return watch;
}
