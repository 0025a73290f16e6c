// Plays a game in real time.
import { setTimeout } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { openOffline } from '../../training/offline.ts';
import { perform, VIEWPORT } from '../../training/player.ts';
import type { Game } from './games.ts';

const LOADING_MS = 1500;

/** `script` runs before the game's own. */
export async function startGame(browser: Browser, folder: string, game: Game, script = ''): Promise<Page> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  // The player waits on the page's virtual clock, and this page has none.
  page.clock.runFor = (milliseconds) => setTimeout(Number(milliseconds));
  await page.addInitScript(script);
  await openOffline(page, folder, game);
  await setTimeout(LOADING_MS);
  for (const input of game.inputs) await perform(page, input);
  return page;
}
