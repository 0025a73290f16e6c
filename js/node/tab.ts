// A blank tab, in a browser that is started for it or in one that is already running.
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { BrowserOptions } from '../api/options.ts';
import { PixelblameError } from '../runtime/failure.ts';
import { readJson } from './files.ts';
import { launchBrowser, playwright } from './launch.ts';
import { ALLOW_LOCAL_FILES, confineToFolder } from './local-files.ts';

export interface Tab {
  page: Page;
  /** Ends the browser too, unless it was running before. */
  close(): Promise<void>;
}

const CONNECT_LIMIT_MS = 30_000;
const LOGIN_ADVICE = 'Save one with "npx playwright open --save-storage=login.json".';

async function readLogin(path: string): Promise<BrowserContextOptions['storageState']> {
  const { cookies, origins } = Object(await readJson(path, LOGIN_ADVICE));
  if (Array.isArray(cookies) && Array.isArray(origins)) return { cookies, origins };
  throw new PixelblameError('bad-options', `${path} is not a saved login state. ${LOGIN_ADVICE}`);
}

async function connectTo(endpoint: string): Promise<Browser> {
  if (!/^(http|ws)s?:\/\//.test(endpoint) || !URL.canParse(endpoint)) {
    const message = 'The browser to connect to needs an http:// or ws:// address, such as http://localhost:9222.';
    throw new PixelblameError('bad-options', message);
  }
  const { protocol, origin, pathname } = new URL(endpoint);
  const { chromium } = playwright();
  const timeout = CONNECT_LIMIT_MS;
  // Without `noDefaults`, Playwright would set the colour scheme and the downloads of the user's other tabs.
  const connected =
    protocol.startsWith('http') || pathname.startsWith('/devtools/')
      ? chromium.connectOverCDP(endpoint, { timeout, noDefaults: true })
      : chromium.connect(endpoint, { timeout });
  return connected.catch((error: Error) => {
    // The rest of the address, which Playwright's own message repeats, often holds a token.
    const cause = /ECONN\w+|ENOTFOUND|Timeout|version mismatch|\b[45]\d\d [A-Z]\w+/.exec(error.message)?.[0];
    const advice = 'Start Chromium with --remote-debugging-port and a --user-data-dir, or check the address.';
    throw new PixelblameError(
      'unreachable',
      `No browser answered at ${origin}${cause ? ` (${cause})` : ''}. ${advice}`,
    );
  });
}

/** The tab is for `url`, but does not go there. It has no viewport of its own until one is set. */
export async function openTab(url: URL, { connect, storageState }: BrowserOptions): Promise<Tab> {
  const login = storageState === undefined ? undefined : await readLogin(storageState);
  const readsFiles = connect === undefined && url.protocol === 'file:';
  const browser = await (connect === undefined
    ? launchBrowser(readsFiles ? [ALLOW_LOCAL_FILES] : [])
    : connectTo(connect));
  try {
    // The profile of a running browser has the user's logins, and another login must not be written into it.
    const [profile] = connect !== undefined && !login ? browser.contexts() : [];
    const context =
      profile ?? (await browser.newContext({ viewport: null, acceptDownloads: false, storageState: login }));
    if (readsFiles) await confineToFolder(context, url);
    const page = await context.newPage();
    return {
      page,
      async close() {
        if (profile) await page.close().catch(() => {});
        await browser.close();
      },
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}
