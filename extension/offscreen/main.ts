// The offscreen document owns each tab's session, so that a run outlives the service worker and is shared by all views.
import { serve } from '../messaging/call.ts';
import { isOwnPage, overPort, VIEW_PORT } from '../messaging/port.ts';
import type { ViewFunctions } from '../messaging/state.ts';
import { isWatching, mark } from '../watch/watches.ts';
import { createSession, type Session } from './session.ts';

const sessions = new Map<number, Session>();

function sessionOf(tabId: number): Session {
  const session = sessions.get(tabId) ?? createSession(tabId, () => sessions.delete(tabId));
  sessions.set(tabId, session);
  return session;
}

chrome.runtime.onConnect.addListener((port) => {
  if (!port.name.startsWith(VIEW_PORT) || !isOwnPage(port.sender)) return;
  const session = sessionOf(Number(port.name.slice(VIEW_PORT.length)));
  const view = overPort<ViewFunctions>(port, session.commands, () => {
    void session.removeView(view);
    return new Error('The view was closed.');
  });
  void session.addView(view);
});

const functions = {
  accessGranted: (tabId: number): void => void sessionOf(tabId).accessGranted(),
  compare: (tabId: number): void => void sessionOf(tabId).commands.compare(),
  mark,
  isInUse: (): boolean => sessions.size > 0 || isWatching(),
};

export type OffscreenFunctions = typeof functions;

serve('offscreen', functions);
