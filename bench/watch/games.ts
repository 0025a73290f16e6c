// The games that watching is tuned and measured on, and how they are played.
import type { Page } from 'playwright-core';
import { advance, perform, playAtRandom } from '../../training/player.ts';
import games from './games.json';

export type Game = (typeof games)[number];

/** Random play soon loses, so the inputs that start a game are given again this often. */
const RESTART_SECONDS = 30;

/** Games by their ids, or by the name of their set. */
export const gamesNamed = (names: string[]): Game[] =>
  games.filter(({ id, set }) => names.includes(id) || names.includes(set));

/** Plays until `played()` reaches `seconds`. */
export async function play(page: Page, game: Game, seconds: number, played: () => number): Promise<void> {
  while (played() < seconds) {
    for (const input of game.inputs) await perform(page, input);
    const restart = Math.min(played() + RESTART_SECONDS, seconds);
    while (played() < restart) {
      await playAtRandom(page);
      await advance(page, Math.random() * 1500);
    }
  }
}
