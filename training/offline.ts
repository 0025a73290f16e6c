/** Opens games from a folder, with no network. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';

export interface GamePage {
  /** Relative to the folder of games. */
  path: string;
  /** HTML to serve at `path`, for games that are only a script. */
  host?: string;
}

const ORIGIN = 'http://127.0.0.1';

/** Answers the game's own origin from disk and aborts everything else, such as analytics. */
export async function openOffline(page: Page, folder: string, game: GamePage): Promise<void> {
  const address = `${ORIGIN}/${game.path}`;
  await page.routeWebSocket(/./, (socket) => socket.close());
  await page.route(/^https?:/, (route) => {
    const url = new URL(route.request().url());
    if (game.host && url.href === address) return route.fulfill({ contentType: 'text/html', body: game.host });
    const path = join(folder, decodeURIComponent(url.pathname));
    return url.origin === ORIGIN && existsSync(path) ? route.fulfill({ path }) : route.abort();
  });
  await page.goto(address);
}
