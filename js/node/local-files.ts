// Chromium hides the rules of a local stylesheet from scripts, and so from the probe, unless pages may read files.
import type { BrowserContext } from 'playwright-core';

export const ALLOW_LOCAL_FILES = '--allow-file-access-from-files';

/** What an ordinary browser lets a local page load from anywhere on the disk. */
const EMBEDDED = new Set(['stylesheet', 'script', 'image', 'font', 'media']);

/** Takes back what the flag gives away: the page cannot read data or documents from outside its own folder. */
export async function confineToFolder(context: BrowserContext, page: URL): Promise<void> {
  const folder = new URL('.', page).href;
  await context.route(
    (url) => url.protocol === 'file:' && !url.href.startsWith(folder),
    (route) => (EMBEDDED.has(route.request().resourceType()) ? route.continue() : route.abort('accessdenied')),
  );
}
