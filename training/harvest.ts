/** Plays browser games and saves clean frames with their faulty twins. See docs/training.md. */
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { build } from 'esbuild';
import { chromium, type Page } from 'playwright-core';
import { findBrowser } from '../js/node/find-browser.ts';
import type { SavedPicture } from './injector/page.ts';
import { pick } from './injector/random.ts';
import { type GamePage, openOffline } from './offline.ts';
import { advance, perform, playAtRandom, VIEWPORT } from './player.ts';

interface Game extends GamePage {
  id: string;
  author: string;
  split: 'train' | 'validation' | 'test';
  textured3d: boolean;
  inputs: string[];
}

const FRAME_MILLISECONDS = 16;
/** Frames kept from before each shot, and the play between them, for bugs that leave trails. */
const TRAIL = { frames: 3, gapMilliseconds: 64 };
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const command = new Command('harvest')
  .argument('<games>', 'folder that holds the games')
  .option('--list <file>', 'games to play', here('browser-games.json'))
  .option('--corpus <folder>', 'where frames go', join(homedir(), '.cache/pixelblame/corpus'))
  .option('--shots <count>', 'clean frames a game', Number, 12)
  .option('--bugs <count>', 'faulty twins a frame', Number, 4)
  .option('--seconds <count>', 'most time spent on a game', Number, 25)
  .parse();
const [gamesFolder = '.'] = command.args;
const options = command.opts<Record<'list' | 'corpus', string> & Record<'shots' | 'bugs' | 'seconds', number>>();

async function shoot(page: Page): Promise<SavedPicture[]> {
  const key = pick(['ArrowLeft', 'ArrowRight', 'ArrowUp']);
  await page.keyboard.down(key);
  for (let frame = 0; frame <= TRAIL.frames; frame++) {
    await page.evaluate(() => pixelblameInjector.pauseRecording());
    await advance(page, TRAIL.gapMilliseconds);
    await page.evaluate(() => pixelblameInjector.recordFrame());
    await advance(page, FRAME_MILLISECONDS);
  }
  const pictures = await page.evaluate((bugs) => pixelblameInjector.shoot(bugs), options.bugs);
  await page.keyboard.up(key);
  return pictures;
}

async function harvest(page: Page, game: Game, folder: string): Promise<void> {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(Date.now());
  await page.addInitScript(injectorScript);
  await openOffline(page, gamesFolder, game);
  // Frames are read from the canvases, so painting the page would only cost time.
  await page.addStyleTag({ content: 'html { opacity: 0 }' });
  // Assets load in real time, while the loaders that ask for them run on the virtual clock.
  for (let round = 0; round < 6; round++) {
    await advance(page, 200);
    await page.waitForTimeout(200);
  }
  for (const input of game.inputs) await perform(page, input);
  for (let shot = 0; shot < options.shots; shot++) {
    for (const { label, pngUrl } of await shoot(page)) {
      const png = Buffer.from(pngUrl.slice(pngUrl.indexOf(',') + 1), 'base64');
      await writeFile(join(folder, `${String(shot).padStart(3, '0')}.${label}.png`), png);
    }
    await playAtRandom(page);
  }
}

const bundle = await build({ entryPoints: [here('injector/page.ts')], bundle: true, write: false });
const injectorScript = bundle.outputFiles.map((file) => file.text).join('');
const games: Game[] = JSON.parse(await readFile(options.list, 'utf8'));

for (const game of games.filter(({ id }) => !existsSync(join(options.corpus, id)))) {
  // The folder takes its name last, so an interrupted game is played again by the next run.
  const unfinished = join(options.corpus, `.${game.id}`);
  await rm(unfinished, { recursive: true, force: true });
  await mkdir(unfinished, { recursive: true });
  const browser = await chromium.launch({
    executablePath: await findBrowser(),
    args: ['--enable-unsafe-swiftshader', '--disable-accelerated-2d-canvas', '--disable-gpu-compositing'],
    handleSIGTERM: false,
  });
  const started = Date.now();
  const deadline = setTimeout(() => browser.close(), options.seconds * 1000);
  const outcome = await harvest(await browser.newPage({ viewport: VIEWPORT }), game, unfinished)
    .then(() => 'done')
    .catch((error: Error) =>
      Date.now() - started < options.seconds * 1000 ? error.message.split('\n')[0] : 'time is up',
    );
  clearTimeout(deadline);
  await browser.close();
  await writeFile(join(unfinished, 'game.json'), JSON.stringify(game));
  await rename(unfinished, join(options.corpus, game.id));
  console.log(`${game.id}: ${outcome} after ${Math.round((Date.now() - started) / 1000)} s`);
}
