// How many one-frame black flashes are caught: tsx bench/watch/flashes.ts <folder of games> <set or game>...
import { setTimeout } from 'node:timers/promises';
import { launchBrowser } from '../../js/node/launch.ts';
import { watchPage } from './built.ts';
import { gamesNamed } from './games.ts';
import { startGame } from './real-time.ts';

const FLASHES = 10;
/** Flashes closer than about a second are one event. */
const SPACING_MS = 1800;

/** `flash()` paints every canvas black after the game has drawn its next frame. One that it does not redraw is put back. */
const FLASH = `{
  const contexts = new Map();
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (...args) {
    const context = getContext.apply(this, args);
    if (context) contexts.set(this, context);
    return context;
  };
  window.flash = () => requestAnimationFrame(() => {
    for (const [{ isConnected, width, height }, pen] of contexts) {
      if (!isConnected || width * height === 0) continue;
      if (pen.fillRect) {
        const drawn = pen.getImageData(0, 0, width, height);
        const black = new ImageData(width, height);
        new Uint32Array(black.data.buffer).fill(0xff000000);
        pen.putImageData(black, 0, 0);
        setTimeout(() => pen.putImageData(drawn, 0, 0));
      } else {
        const color = pen.getParameter(pen.COLOR_CLEAR_VALUE);
        pen.clearColor(0, 0, 0, 1);
        pen.clear(pen.COLOR_BUFFER_BIT);
        pen.clearColor(...color);
      }
    }
  });
}`;

const [folder = '.', ...names] = process.argv.slice(2);
const browser = await launchBrowser();
for (const game of gamesNamed(names)) {
  const page = await startGame(browser, folder, game, FLASH);
  let [flickers, caught] = [0, 0];
  const watch = await watchPage(page, {
    onChange({ events }) {
      flickers = events.filter(({ kind }) => kind === 'flicker').length;
    },
  });
  await watch.ready;
  for (let flash = 0; flash < FLASHES; flash++) {
    const before = flickers;
    await page.evaluate('flash()');
    await setTimeout(SPACING_MS);
    if (flickers === before + 1) caught++;
  }
  const { events } = await watch.stop();
  await page.close();
  console.log(`${game.id}: ${caught} of ${FLASHES} flashes, ${events.length - caught} other events`);
}
await browser.close();
