import { useEffect, useState } from 'preact/hooks';
import type { Remote } from '../../js/runtime/rpc.ts';
import { browser } from '../messaging/browser.ts';
import { overPort, VIEW_PORT } from '../messaging/port.ts';
import type { TabState, ViewFunctions } from '../messaging/state.ts';
import type { Commands } from '../offscreen/session.ts';

export interface SessionProps {
  state: TabState;
  commands: Remote<Commands>;
}

/** Keeps a view of a broken installation from spinning. */
const RECONNECT_MS = 500;

/** The tab's session, once it has answered. If the offscreen document dies, a new one is opened. */
export function useSession(tabId: number): SessionProps | undefined {
  const [session, setSession] = useState<SessionProps>();

  useEffect(() => {
    async function connect(): Promise<void> {
      await browser.openOffscreen();
      let state = {} as TabState;
      const view: ViewFunctions = {
        update(change) {
          state = { ...state, ...change };
          setSession({ state, commands });
        },
      };
      const commands = overPort<Commands>(chrome.runtime.connect({ name: VIEW_PORT + tabId }), view, () => {
        if (state.displaced) void browser.putBack(tabId, state.displaced);
        setTimeout(connect, RECONNECT_MS);
        return new Error('Pixelblame restarted.');
      });
    }
    void connect();
  }, [tabId]);

  return session;
}
