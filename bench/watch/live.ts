// Watches games in real time: what it costs them, and how many black flashes it catches.
// tsx bench/watch/live.ts <folder of games> <set or game>...
import { setTimeout } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright-core';
import { launchBrowser } from '../../js/node/launch.ts';
import { perform, VIEWPORT } from '../../training/player.ts';
import { watchPage } from './built.ts';
import { openOffline } from './offline.ts';
import { gamesNamed } from './tape.ts';

const SPELL_MS = 3000;
const FLASHES = 6;
/** Flashes closer than about a second are one event. */
const FLASH_SPACING_MS = 1500;

/** Counts animation frames, and lets `flash()` paint the game black after it has drawn the next one. */
const INSTRUMENTS = `{
  window.painted = 0;
  requestAnimationFrame(function count() { painted++; requestAnimationFrame(count); });
  const contexts = new Map();
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (...args) {
    const context = getContext.apply(this, args);
    if (context) contexts.set(this, context);
    return context;
  };
  window.flash = () => requestAnimationFrame(() => {
    for (const [canvas, pen] of contexts) {
      if (!canvas.isConnected) continue;
      if (pen.fillRect) {
        pen.save();
        pen.resetTransform();
        Object.assign(pen, { fillStyle: '#000', globalAlpha: 1, globalCompositeOperation: 'source-over' });
        pen.fillRect(0, 0, canvas.width, canvas.height);
        pen.restore();
      } else {
        const color = pen.getParameter(pen.COLOR_CLEAR_VALUE);
        pen.clearColor(0, 0, 0, 1);
        pen.clear(pen.COLOR_BUFFER_BIT);
        pen.clearColor(...color);
      }
    }
  });
}`;

interface Spell {
  frames: number;
  seconds: number;
  /** Of the main thread's processor time. */
  busyMs: number;
}

async function measure(page: Page, session: CDPSession, during: () => Promise<unknown>): Promise<Spell> {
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
  await during();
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

async function flashRepeatedly(page: Page): Promise<void> {
  for (let flash = 0; flash < FLASHES; flash++) {
    await page.evaluate('flash()');
    await setTimeout(FLASH_SPACING_MS);
  }
}

const [folder = '.', ...names] = process.argv.slice(2);
const browser = await launchBrowser();
for (const game of gamesNamed(names)) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.clock.runFor = (milliseconds) => setTimeout(Math.min(Number(milliseconds), 1500));
  await page.addInitScript(INSTRUMENTS);
  await openOffline(page, folder, game);
  await setTimeout(1000);
  for (const input of game.inputs) await perform(page, input);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });

  const alone = [await measure(page, session, () => setTimeout(SPELL_MS))];
  const watch = await watchPage(page);
  await watch.ready;
  const watched = [await measure(page, session, () => setTimeout(2 * SPELL_MS))];
  await flashRepeatedly(page);
  const { events } = await watch.stop();
  alone.push(await measure(page, session, () => setTimeout(SPELL_MS)));
  await page.close();
  console.log(
    `${game.id}: ${rate(alone)} frames a second alone, ${rate(watched)} watched;`,
    `main thread ${cost(alone)} ms a frame alone, ${cost(watched)} watched;`,
    `${FLASHES} flashes gave ${events.map(({ kind }) => kind).join(', ') || 'nothing'}`,
  );
}
await browser.close();
