// The demo game, which the shipped model has never seen, through the built extension.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serveDemo } from '../../scripts/demo.ts';
import { launch } from '../browser/harness.ts';
import { openGame } from './game-panel.ts';

const chromium = await launch();
after(() => chromium.browser.close());
// Paused at its first frame, so that every run checks the same picture.
const { page, game } = await openGame(chromium, new URL('../game/?pause', await serveDemo()).href);
const toggle = (name: string) => page.$eval(`input[name=${name}]`, (input) => input.click());

test('is clean without bugs', async () => {
  await game.run('Check');
  assert.deepEqual([await game.headline(), await game.unchecked()], ['Clean', []]);
});

for (const [bug, kind] of [
  ['missing-texture', 'Colour block'],
  ['uninitialised-buffer', 'Random noise'],
  ['post-effect', 'Partial repetition'],
  ['wrong-viewport', 'Black border'],
] as const) {
  test(`finds, names and explains ${bug}`, async (context) => {
    await toggle(bug);
    context.after(() => toggle(bug));
    await game.run('Check');
    assert.equal(await game.headline(), 'Glitched');
    assert.deepEqual(await game.cards(), [{ name: 'canvas#game', tag: kind, causes: 3 }]);
  });
}

test('finds a bug while the game runs', async () => {
  await toggle('uninitialised-buffer');
  await toggle('pause');
  await game.run('Check');
  assert.equal(await game.headline(), 'Glitched');
});
