import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import sharp from 'sharp';
import { assertRefused, FOLDER, pixelblame, save } from './harness.ts';

const fill = (width: number, height: number, background: string) =>
  sharp({ create: { width, height, channels: 3, background } });
const faintBox = [{ input: await fill(40, 20, '#fafafa').png().toBuffer(), left: 70, top: 30 }];
const boxed = () => fill(200, 100, '#fff').composite(faintBox);

const png = await boxed().png().toBuffer();
save('boxed.png', png);
save('blank.png', await fill(200, 100, '#fff').png().toBuffer());
const diff = (...args: string[]) => pixelblame(['diff', ...args], { CHROMIUM: 'no-browser-is-needed' });

test('a faint box is one region', async () => {
  const { status, stdout } = await diff('blank.png', 'boxed.png', '--json');
  const { verdict, regions } = JSON.parse(stdout);
  assert.deepEqual([status, verdict], [1, 'differs']);
  assert.deepEqual(regions, [{ x: 70, y: 30, width: 40, height: 20, pixels: 800 }]);
  assert.equal((await diff('blank.png', 'boxed.png', '--threshold', '5')).status, 0);
});

test('the same picture matches however it is stored, whatever its name', async () => {
  const flavours = {
    interlaced: boxed().png({ progressive: true }),
    palette: boxed().png({ palette: true }),
    webp: boxed().webp({ lossless: true }),
    p3: boxed().withIccProfile('p3').png(),
  };
  for (const [name, picture] of Object.entries(flavours)) {
    const run = await diff('boxed.png', save(`${name}.jpg`, await picture.toBuffer()));
    assert.deepEqual(run, { status: 0, stdout: 'Match  200×100\n', stderr: '' }, name);
  }
});

test('unequal sizes are named, and the extra rows are a region', async () => {
  const { stdout } = await diff('blank.png', save('tall.png', await fill(200, 107, '#fff').png().toBuffer()));
  assert.match(stdout, /200×100 and 200×107\n {2}200×7 at 0,100/);
});

test('--picture paints the differences red', async () => {
  await diff('blank.png', 'boxed.png', '--picture', 'out.png');
  const pixels = await sharp(join(FOLDER, 'out.png')).raw().toBuffer();
  const greenAt = (x: number, y: number) => pixels[(y * 200 + x) * 4 + 1];
  assert.deepEqual([greenAt(69, 30), greenAt(70, 30)], [255, 29]);
});

test('bad files are named with their cause', async () => {
  assertRefused(await diff('blank.png', save('cut.png', png.subarray(0, png.length / 2))), /cut\.png: .*truncated/);
  assertRefused(await diff(save('notes.png', 'hello'), 'blank.png'), /notes\.png: .*not a PNG/);
  assertRefused(await diff('blank.png', 'absent.png'), /absent\.png: there is no such file/);
  assertRefused(await diff('blank.png', '.'), /it is a folder/);
  assertRefused(await diff('blank.png', 'boxed.png', '--picture', './boxed.png'), /would be overwritten/);
});
