import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import type { Game } from './tape.ts';

const ORIGIN = 'http://127.0.0.1';

/** Opens a game from the folder of games, and aborts every other request, such as analytics. */
export async function openOffline(page: Page, folder: string, game: Game): Promise<void> {
  await page.routeWebSocket(/./, (socket) => socket.close());
  await page.route(/^https?:/, (route) => {
    const url = new URL(route.request().url());
    const path = join(folder, decodeURIComponent(url.pathname));
    return url.origin === ORIGIN && existsSync(path) ? route.fulfill({ path }) : route.abort();
  });
  await page.goto(`${ORIGIN}/${game.path}`);
}
