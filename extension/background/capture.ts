// The one queue through which every tab capture goes.
import { PixelblameError } from '../../js/runtime/failure.ts';
import { explainRefusal } from './failures.ts';

/** The browser rejects more than two captures a second. */
const SPACING_MS = 505;

let queue: Promise<unknown> = Promise.resolve();
// A worker that has just been restarted cannot know when the last capture was.
let lastStart = performance.now();

const notInFront = (): Error =>
  new PixelblameError('capture-failed', 'The tab left the front while it was captured. Keep it in view and try again.');

/** The browser captures whichever tab is in front, so a picture counts only if this one was there throughout. */
async function captureInFront(tabId: number, format: 'png' | 'jpeg'): Promise<string> {
  const activated = new Set<number>();
  const noteSwitch = ({ windowId }: { windowId: number }): void => void activated.add(windowId);
  chrome.tabs.onActivated.addListener(noteSwitch);
  try {
    const { active, windowId } = await chrome.tabs.get(tabId);
    if (!active) throw notInFront();
    lastStart = performance.now();
    const picture = await chrome.tabs.captureVisibleTab(windowId, { format }).catch((error: Error) => error);
    if (!(await chrome.tabs.get(tabId)).active || activated.has(windowId)) throw notInFront();
    if (typeof picture === 'string') return picture;
    if (/MAX_CAPTURE/.test(picture.message)) return await captureWhenDue(tabId, format);
    if (/permission|access/.test(picture.message)) throw picture;
    throw new PixelblameError('capture-failed', `${picture.message}. Keep the window in view and try again.`);
  } catch (error) {
    throw error instanceof PixelblameError ? error : await explainRefusal(tabId, error as Error);
  } finally {
    chrome.tabs.onActivated.removeListener(noteSwitch);
  }
}

async function captureWhenDue(tabId: number, format: 'png' | 'jpeg'): Promise<string> {
  await new Promise((resolve) => setTimeout(resolve, lastStart + SPACING_MS - performance.now()));
  return captureInFront(tabId, format);
}

/** The tab's viewport as a data URL. */
export function captureTab(tabId: number, format: 'png' | 'jpeg'): Promise<string> {
  const picture = queue.then(() => captureWhenDue(tabId, format));
  queue = picture.catch(() => undefined);
  return picture;
}
