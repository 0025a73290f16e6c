/** Plays a game on the page's virtual clock: scripted inputs first, then random ones. */
import type { Page } from 'playwright-core';
import { between, chance, pick } from './injector/random.ts';

export const VIEWPORT = { width: 960, height: 540 };
const START_CONTROL = /^\W*(play|start|new game|begin|click)/i;
const MOVES = ['ArrowUp', 'ArrowRight', 'ArrowRight', 'ArrowLeft', 'ArrowDown', 'w', 'a', 'd'];

/** A game's own exceptions surface through the clock, and are no reason to stop playing. */
export async function advance(page: Page, milliseconds: number): Promise<void> {
  await page.clock.runFor(Math.round(milliseconds)).catch(() => {});
}

/** Runs one step of a game's `inputs`; docs/training.md lists the verbs. */
export async function perform(page: Page, input: string): Promise<void> {
  const [verb, first = '', second = ''] = input.split(' ');
  switch (verb) {
    case 'wait':
      return advance(page, Number(first));
    case 'key':
    case 'hold':
      await page.keyboard.down(first);
      await advance(page, Number(second || 50));
      await page.keyboard.up(first);
      return advance(page, 50);
    case 'click':
    case 'press':
      await page.mouse.move(Number(first), Number(second));
      await advance(page, 50);
      await page.mouse.down();
      await advance(page, 100);
      await page.mouse.up();
      return advance(page, 50);
    case 'sel':
    case 'text': {
      const control = verb === 'sel' ? page.locator(first) : page.getByText(START_CONTROL);
      const [box] = await control
        .filter({ visible: true })
        .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
      if (box) await perform(page, `click ${box.x + box.width / 2} ${box.y + box.height / 2}`);
      return;
    }
    default:
      throw new Error(`unknown input "${input}"`);
  }
}

export async function playAtRandom(page: Page): Promise<void> {
  const { width, height } = VIEWPORT;
  const [x, y] = [width * between(0.25, 0.75), height * between(0.25, 0.75)];
  // A drag is a click to most games and turns the camera in the rest.
  await page.mouse.move(x, y);
  await page.mouse.down();
  await advance(page, 50);
  await page.mouse.move(x + between(-120, 120), y + between(-15, 15));
  await page.mouse.up();
  if (chance(0.4)) await perform(page, 'key Space');
  await perform(page, `hold ${pick(MOVES)} ${between(200, 700)}`);
}
