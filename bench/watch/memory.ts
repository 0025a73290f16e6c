// The memory of a watched tab over time: tsx bench/watch/memory.ts <folder of games> <game> <minutes>
import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { launchBrowser } from '../../js/node/launch.ts';
import { VIEWPORT } from '../../training/player.ts';
import { watchPage } from './built.ts';
import { openOffline } from './offline.ts';
import { type Game, gamesNamed } from './tape.ts';

const READING_SECONDS = 15;

const [folder = '.', name = '', minutes = '30'] = process.argv.slice(2);
const browser = await launchBrowser();
const session = await browser.newBrowserCDPSession();
const page = await browser.newPage({ viewport: VIEWPORT });

async function rendererMegabytes(): Promise<number> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' }).trim().split(/\s+/);
  return Math.round(Math.max(...kilobytes.map(Number)) / 1024);
}

await openOffline(page, folder, gamesNamed([name])[0] as Game);
console.log(`Before: ${await rendererMegabytes()} MB`);
const watch = await watchPage(page);
for (let seconds = READING_SECONDS; seconds <= Number(minutes) * 60; seconds += READING_SECONDS) {
  await setTimeout(READING_SECONDS * 1000);
  console.log(`${seconds} s: ${await rendererMegabytes()} MB`);
}
console.log(`${(await watch.stop()).frames} frames checked`);
await browser.close();
