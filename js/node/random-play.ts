// Seeded random input, GLIB's scene traversal (section 4.2): it reaches scenes that a game left alone never shows.
import { setTimeout } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { CssSize } from '../runtime/generated/protocol.ts';
import { seeded } from '../watch/random.ts';

const KEYS = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'w', 'a', 's', 'd', 'Space', 'Space', 'Enter'];
const CLICK_SHARE = 0.35;
/** Games read their input once a frame, and miss a press that is shorter. */
const HOLD_MS = { least: 80, most: 700 };
/** Some pauses are long enough for a freeze that no input explains. */
const PAUSE_MS = { least: 50, most: 1500 };

/** The same seed gives the same inputs in the same order. */
export async function playAtRandom(page: Page, area: CssSize, seed: number, stopped: AbortSignal): Promise<void> {
  const random = seeded(seed);
  // The first number is tiny for every small seed.
  random();
  const wait = ({ least, most }: typeof HOLD_MS) => setTimeout(least + (most - least) * random() ** 2);
  // Towards the middle, where games and their buttons are.
  const move = () =>
    page.mouse.move((area.width * (random() + random())) / 2, (area.height * (random() + random())) / 2);
  while (!stopped.aborted) {
    if (random() < CLICK_SHARE) {
      await move();
      await page.mouse.down();
      await wait(HOLD_MS);
      await page.mouse.up();
    } else {
      const key = KEYS[Math.floor(random() * KEYS.length)] as string;
      await page.keyboard.down(key);
      await wait(HOLD_MS);
      await page.keyboard.up(key);
    }
    await wait(PAUSE_MS);
  }
}
