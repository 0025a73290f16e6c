// What watching costs a game: tsx bench/watch/cost.ts <folder of games> <set or game>...
import { setTimeout } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright-core';
import { launchBrowser } from '../../js/node/launch.ts';
import { watchPage } from './built.ts';
import { gamesNamed } from './games.ts';
import { startGame } from './real-time.ts';

/** A game is measured alone, watched twice, and alone again, so that a drift in its own work cancels out. */
const SPELL_MS = 3000;
/** The browser goes on compiling the model for a moment after it is ready. */
const SETTLING_MS = 2000;
const COUNT_FRAMES =
  'window.painted = 0; requestAnimationFrame(function count() { painted++; requestAnimationFrame(count); })';

interface Spell {
  frames: number;
  seconds: number;
  /** Of the main thread's processor time. */
  busyMs: number;
}

async function measure(page: Page, session: CDPSession): Promise<Spell> {
  async function read(): Promise<Spell> {
    const { metrics } = await session.send('Performance.getMetrics');
    const metric = (wanted: string) => metrics.find(({ name }) => name === wanted)?.value ?? 0;
    return {
      frames: await page.evaluate('painted'),
      seconds: metric('Timestamp'),
      busyMs: metric('TaskDuration') * 1000,
    };
  }
  const before = await read();
  await setTimeout(SPELL_MS);
  const after = await read();
  return {
    frames: after.frames - before.frames,
    seconds: after.seconds - before.seconds,
    busyMs: after.busyMs - before.busyMs,
  };
}

const total = (spells: Spell[], key: keyof Spell): number => spells.reduce((sum, spell) => sum + spell[key], 0);
const rate = (spells: Spell[]): number => Number((total(spells, 'frames') / total(spells, 'seconds')).toFixed(1));
const cost = (spells: Spell[]): number => Number((total(spells, 'busyMs') / total(spells, 'frames')).toFixed(2));

const [folder = '.', ...names] = process.argv.slice(2);
const browser = await launchBrowser();
for (const game of gamesNamed(names)) {
  const page = await startGame(browser, folder, game, COUNT_FRAMES);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });

  const alone = [await measure(page, session)];
  const watch = await watchPage(page);
  await watch.ready;
  await setTimeout(SETTLING_MS);
  const watched = [await measure(page, session), await measure(page, session)];
  const { canvas } = (await watch.stop()).environment;
  alone.push(await measure(page, session));
  await page.close();
  console.log(
    `${game.id}, ${canvas?.width}×${canvas?.height}: ${rate(alone)} frames a second alone, ${rate(watched)} watched;`,
    `main thread ${cost(alone)} ms a frame alone, ${cost(watched)} watched`,
  );
}
await browser.close();
