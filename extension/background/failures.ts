// Turns the browser's refusals into causes that a user can act on.
import { PixelblameError } from '../../js/runtime/failure.ts';
import type { Platform } from './platform.ts';

export async function explainRefusal(platform: Platform, tabId: number, refusal: Error): Promise<PixelblameError> {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (!tab) return new PixelblameError('navigated', 'The tab was closed. Open the page again to compare it.');
  if (/error page|chrome-error:/.test(refusal.message)) {
    return new PixelblameError(
      'unreachable',
      'This tab shows an error, not a page. Check the address and that its server is running, then reload.',
    );
  }
  if (/removed/.test(refusal.message)) {
    return new PixelblameError('navigated', 'The page navigated away. Let it load, then try again.');
  }
  if (tab.url === undefined && !/chrome(-extension)?:|gallery/.test(refusal.message)) {
    const advice = await platform.explainNoAccess();
    return new PixelblameError('access-lapsed', `Pixelblame has no access to this tab: ${advice}`);
  }
  return new PixelblameError(
    'unscriptable',
    'The browser keeps extensions out of this page, as it does for its own pages and its web store. Open an ordinary page and click the Pixelblame icon there.',
  );
}
