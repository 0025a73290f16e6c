// The one queue through which every tab capture goes.
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { CssRect } from '../../js/runtime/generated/protocol.ts';
import { explainRefusal } from './failures.ts';
import type { Platform } from './platform.ts';

interface Shot {
  format: 'png' | 'jpeg';
  rect?: CssRect;
}

/** The period of the browser's quota, with room for two clocks to differ. */
const QUOTA_MS = 1010;

const notInFront = (): Error =>
  new PixelblameError('capture-failed', 'The tab left the front while it was captured. Keep it in view and try again.');

/** The browser captures whichever tab is in front, so a picture counts only if this one was there throughout. */
async function whileInFront<Value>(tabId: number, work: (windowId: number) => Promise<Value>): Promise<Value> {
  const activated = new Set<number>();
  const noteSwitch = ({ windowId }: { windowId: number }): void => void activated.add(windowId);
  chrome.tabs.onActivated.addListener(noteSwitch);
  try {
    const { active, windowId } = await chrome.tabs.get(tabId);
    if (!active) throw notInFront();
    const value = await work(windowId);
    if (!(await chrome.tabs.get(tabId)).active || activated.has(windowId)) throw notInFront();
    return value;
  } finally {
    chrome.tabs.onActivated.removeListener(noteSwitch);
  }
}

/** The function that it returns resolves to a data URL. */
export function createCamera(platform: Platform): (tabId: number, shot: Shot) => Promise<string> {
  let queue: Promise<unknown> = Promise.resolve();
  /** Of the captures that still count against the quota. */
  let starts: number[] = [];

  async function captureWhenDue(tabId: number, shot: Shot): Promise<string> {
    starts = starts.filter((start) => start + QUOTA_MS > performance.now());
    const limiting = starts.at(-platform.capturesPerSecond);
    if (limiting) await new Promise((resolve) => setTimeout(resolve, limiting + QUOTA_MS - performance.now()));
    const picture = await whileInFront(tabId, (windowId) => {
      starts.push(performance.now());
      return chrome.tabs.captureVisibleTab(windowId, shot).catch((error: Error) => error);
    });
    if (typeof picture === 'string') return picture;
    // A worker that has just been restarted cannot know of the captures before it.
    if (/MAX_CAPTURE/.test(picture.message)) return captureWhenDue(tabId, shot);
    if (/permission|access/.test(picture.message)) throw picture;
    throw new PixelblameError('capture-failed', `${picture.message}. Keep the window in view and try again.`);
  }

  return (tabId, shot) => {
    const picture = queue
      .then(() => captureWhenDue(tabId, shot))
      .catch(async (error: Error) => {
        throw error instanceof PixelblameError ? error : await explainRefusal(platform, tabId, error);
      });
    queue = picture.catch(() => undefined);
    return picture;
  };
}
