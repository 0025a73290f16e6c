// Tapes play for replay.ts: tsx bench/watch/record.ts <folder of games> <set or game>...
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { launchBrowser } from '../../js/node/launch.ts';
import { seeded } from '../../js/watch/random.ts';
import { openOffline } from '../../training/offline.ts';
import { advance, VIEWPORT } from '../../training/player.ts';
import { type Game, gamesNamed, play } from './games.ts';
import { TAPES, tapePath } from './tape.ts';

const [folder = '.', ...names] = process.argv.slice(2);
const entry = fileURLToPath(new URL('taping-page.ts', import.meta.url));
const script = (await build({ entryPoints: [entry], bundle: true, write: false })).outputFiles[0]?.text;

async function record(page: Page, game: Game): Promise<void> {
  let played = 0;
  writeFileSync(tapePath(game.id), '');
  page.clock.runFor = async (milliseconds) => {
    const frames = await page.evaluate((time) => pixelblameTaper.play(time), Number(milliseconds));
    appendFileSync(tapePath(game.id), frames.map((frame) => `${JSON.stringify(frame)}\n`).join(''));
    played += Number(milliseconds) / 1000;
  };
  await page.addInitScript({ content: script });
  await openOffline(page, folder, game);
  // Frames are read from the canvases, so painting the page would only cost time.
  await page.addStyleTag({ content: 'html { opacity: 0 }' });
  // Assets load in real time, while the loaders that ask for them run on the virtual clock.
  for (let round = 0; round < 6; round++) {
    await advance(page, 200);
    await page.waitForTimeout(300);
  }
  await page.evaluate(() => pixelblameTaper.start());
  played = 0;
  await play(page, game, game.seconds, () => played);
}

mkdirSync(TAPES, { recursive: true });
const browser = await launchBrowser(['--disable-accelerated-2d-canvas', '--disable-gpu-compositing']);
for (const game of gamesNamed(names)) {
  Math.random = seeded(1);
  const [page, started] = [await browser.newPage({ viewport: VIEWPORT }), performance.now()];
  await record(page, game);
  await page.close();
  console.log(`${game.id}: ${game.seconds} s taped in ${Math.round((performance.now() - started) / 1000)} s`);
}
await browser.close();
