// Watches clean play in real time, for false alarms and for the tab's memory.
// tsx bench/watch/clean.ts <folder of games> <minutes a game> <set or game>...
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../../js/node/launch.ts';
import { watchPage } from './built.ts';
import { gamesNamed, play } from './games.ts';
import { startGame } from './real-time.ts';
import { TAPES } from './tape.ts';

const READING_MS = 60_000;

const [folder = '.', minutes = '1', ...names] = process.argv.slice(2);
const browser = await launchBrowser();
const session = await browser.newBrowserCDPSession();

async function rendererMegabytes(): Promise<number> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' }).trim().split(/\s+/);
  return Math.round(Math.max(...kilobytes.map(Number)) / 1024);
}

mkdirSync(TAPES, { recursive: true });
for (const game of gamesNamed(names)) {
  const page = await startGame(browser, folder, game);
  const alone = await rendererMegabytes();
  const [watch, started] = [await watchPage(page), performance.now()];
  const readings: number[] = [];
  const timer = setInterval(async () => readings.push(await rendererMegabytes()), READING_MS);
  await play(page, game, Number(minutes) * 60, () => (performance.now() - started) / 1000);
  clearInterval(timer);
  const recording = await watch.stop();
  await page.close();

  const { seconds, frames, events } = recording;
  console.log(`${game.id}: ${events.length} false alarms in ${(seconds / 60).toFixed(1)} minutes, ${frames} frames`);
  console.log(`  ${alone} MB alone, then each minute ${readings.join(' ')}`);
  for (const { start, kind, evidence } of events) console.log(`  ${start.toFixed(1)} s ${kind}. ${evidence}`);
  if (events.length > 0) writeFileSync(join(TAPES, `${game.id}-alarms.json`), JSON.stringify(recording));
}
await browser.close();
