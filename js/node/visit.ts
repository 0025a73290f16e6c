// From what the user typed to a loaded page.
import { EventEmitter, once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Page, Request } from 'playwright-core';
import { PixelblameError } from '../runtime/failure.ts';

export interface Visit {
  url: URL;
  /** A selector that must be visible before the page counts as loaded. */
  waitFor?: string;
  timeoutSeconds: number;
}

/** A page that polls never falls quiet, and is taken as it is after this long. */
const DATA_LIMIT_MS = 3000;
const DATA_REQUESTS = new Set(['fetch', 'xhr', 'script', 'stylesheet']);

const NETWORK_CAUSES: Record<string, string> = {
  ERR_CONNECTION_REFUSED: 'the connection was refused. Check that the server is running on that port',
  ERR_NAME_NOT_RESOLVED: 'the host name is unknown. Check its spelling and your connection',
  ERR_UNSAFE_PORT: 'browsers refuse that port. Serve the page on another',
  ERR_TOO_MANY_REDIRECTS: 'it redirects without end. Check whether it needs a login',
  ERR_INVALID_AUTH_CREDENTIALS: 'it needs a login. Put the name and password in the URL',
};

function fileUrl(path: string): URL {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, 'index.html') : path;
  if (existsSync(file)) return pathToFileURL(file);
  throw new PixelblameError(
    'unreachable',
    `There is no file ${file}. Give an HTML file, or a URL that starts with http.`,
  );
}

/** Takes a URL, a file, a folder with an index.html, or `localhost:3000`. */
export function pageUrl(typed: string): URL {
  if (existsSync(typed)) return fileUrl(typed);
  const address = /^(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/.test(typed) ? `http://${typed}` : typed;
  if (!/^[a-z][a-z\d+.-]*:\/\//i.test(address)) return fileUrl(typed);
  if (!/^(https?|file):/i.test(address) || !URL.canParse(address)) {
    throw new PixelblameError('unreachable', `${typed} is not a valid http, https or file URL. Check its spelling.`);
  }
  const url = new URL(address);
  if (url.protocol === 'file:') url.pathname = fileUrl(fileURLToPath(url)).pathname;
  return url;
}

function unreachable(url: URL, cause: string): PixelblameError {
  const shown = Object.assign(new URL(url), { password: '' });
  return new PixelblameError('unreachable', `Cannot open ${shown}: ${cause}.`);
}

function causeOf(error: Error, timeoutSeconds: number): string {
  if (error.name === 'TimeoutError') {
    return `it did not load in ${timeoutSeconds} s. Check the server, or raise --timeout`;
  }
  if (error.message.includes('Download is starting')) return "it is a download. Give a page's address";
  const code = /net::(\w+)/.exec(error.message)?.[1];
  return NETWORK_CAUSES[code ?? ''] ?? `${code ?? error.message.split('\n')[0]}. Check that it opens in a browser`;
}

/** Returns a function that waits until the requests from which a page may build itself have ended. */
function watchData(page: Page): () => Promise<void> {
  const pending = new Set<Request>();
  const events = new EventEmitter();
  const end = (request: Request) => pending.delete(request) && pending.size === 0 && events.emit('quiet');
  page.on('request', (request) => DATA_REQUESTS.has(request.resourceType()) && pending.add(request));
  page.on('requestfinished', end).on('requestfailed', end);

  const untilQuiet = async () => {
    do {
      if (pending.size > 0) await once(events, 'quiet');
      // Two frames let the page draw an answer, and send the request that follows from it.
      await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    } while (pending.size > 0);
  };
  // A page that navigates or has broken these functions is dealt with by the next step.
  return () => Promise.race([untilQuiet().catch(() => {}), setTimeout(DATA_LIMIT_MS, undefined, { ref: false })]);
}

export async function visit(page: Page, { url, waitFor, timeoutSeconds }: Visit): Promise<void> {
  page.setDefaultTimeout(timeoutSeconds * 1000);
  const dataLoaded = watchData(page);
  let status = 200;
  page.on('response', (response) => {
    if (response.request().isNavigationRequest() && response.frame() === page.mainFrame()) status = response.status();
  });
  // Not `load`, which one image that never answers would hold up. Images are awaited later, with a limit.
  await page.goto(url.href, { waitUntil: 'domcontentloaded' }).catch((error: Error) => {
    if (status < 400) throw unreachable(url, causeOf(error, timeoutSeconds));
  });
  if (status >= 400) {
    const remedy =
      status === 401 || status === 403 ? 'Check whether it needs a login' : 'Check the address and the server';
    throw unreachable(url, `the server answered HTTP ${status}. ${remedy}`);
  }
  if (waitFor !== undefined) {
    await page.waitForSelector(`css=${waitFor}`).catch((error: Error) => {
      const cause =
        error.name === 'TimeoutError' ? `did not become visible in ${timeoutSeconds} s` : 'is not valid CSS';
      throw new PixelblameError('bad-options', `--wait-for ${waitFor} ${cause}. Check the selector.`);
    });
  }
  await dataLoaded();
}
