// `pixelblame glitch`, with a model whose answers are known.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import type { FrameRegion, FrameVerdict } from '../../js/runtime/generated/protocol.ts';
import { assertRefused, FOLDER, pixelblame, save } from '../cli/harness.ts';
import { magentaModel } from './models.ts';
import { framePng } from './pictures.ts';

interface Output {
  frames: (FrameVerdict & { file: string; heatMap?: string })[];
  unchecked: { file: string; reason: string }[];
}

const MODEL = ['--model', save('magenta.onnx', magentaModel())];
const BLOCK = { x: 160, y: 40, width: 80, height: 40 };
const CLEAN = save('clean.png', await framePng(320, 160));
const GLITCHED = save('glitched.png', await framePng(320, 160, BLOCK));

async function check(...args: string[]) {
  const run = await pixelblame(['glitch', ...args, '--json']);
  return { ...run, ...(JSON.parse(run.stdout) as Output) };
}

test('names where the fault is, in landscape and in portrait', async () => {
  const upright: FrameRegion = { x: 20, y: 240, width: 40, height: 60 };
  const { status, frames } = await check(
    CLEAN,
    GLITCHED,
    save('upright.png', await framePng(160, 320, upright)),
    ...MODEL,
  );
  assert.equal(status, 1);
  assert.deepEqual(
    frames.map(({ file, glitch, kind, regions }) => ({ file, glitch, kind, regions })),
    [
      { file: CLEAN, glitch: false, kind: null, regions: [] },
      { file: GLITCHED, glitch: true, kind: null, regions: [BLOCK] },
      { file: 'upright.png', glitch: true, kind: null, regions: [upright] },
    ],
  );
});

test('exits with 0 when every frame is clean', async () => {
  const { status, stdout } = await pixelblame(['glitch', CLEAN, ...MODEL]);
  assert.equal(status, 0);
  assert.match(stdout, /^Clean +0\.00 +clean\.png\n\n0 of 1 frame glitched\n$/);
});

test('tells a person where to look and what to suspect', async () => {
  const { stdout } = await pixelblame(['glitch', GLITCHED, ...MODEL]);
  assert.match(stdout, /^Glitch .*glitched\.png .*80×40 at 160,40\n\n.*ikely causes\n {2}- /);
});

test('searches folders in natural order, and writes a heat map for each frame beside its namesakes', async () => {
  for (const folder of ['shots/a', 'shots/b']) mkdirSync(join(FOLDER, folder), { recursive: true });
  const files = ['shots/a/2.png', 'shots/a/10.png', 'shots/b/2.png'];
  for (const file of files) save(file, await framePng(320, 160, BLOCK));
  save('shots/notes.txt', 'no picture');
  // The second run would find the first one's heat maps if it took them for frames.
  for (let run = 0; run < 2; run++) {
    const { frames, unchecked } = await check('shots', '--heat-maps', 'shots/heat', ...MODEL);
    assert.deepEqual([frames.map(({ file }) => file), unchecked], [files, []]);
  }
  const written = readdirSync(join(FOLDER, 'shots/heat'), { recursive: true, encoding: 'utf8' });
  assert.deepEqual(written.sort(), ['a', 'a/10.png.heat.png', 'a/2.png.heat.png', 'b', 'b/2.png.heat.png']);
  const heatMap = readFileSync(join(FOLDER, 'shots/heat/b/2.png.heat.png'));
  assert.deepEqual([heatMap.readUInt32BE(16), heatMap.readUInt32BE(20)], [320, 160]);
});

test('names what it cannot read, and still checks the rest', async () => {
  mkdirSync(join(FOLDER, 'empty'));
  const broken = [
    save('cut.png', (await framePng(320, 160)).subarray(0, 90)),
    save('icon.png', await framePng(16, 16)),
    'gone.png',
  ];
  const { status, stderr, frames, unchecked } = await check('empty', ...broken, GLITCHED, ...MODEL);
  assert.equal(status, 2);
  assert.deepEqual(
    [frames.map(({ file }) => file), unchecked.map(({ file }) => file)],
    [[GLITCHED], ['empty', ...broken]],
  );
  for (const { file } of unchecked) assert.ok(stderr.includes(file), `${file} is named`);
});

const EXPECTED = String.raw`frame \[1,3,H,W\].*score \[1\], heat \[1,1,h,w\].*kinds \[1,8\]`;
const WRONG_MODELS: [string, Uint8Array | string, string][] = [
  ['another input name', magentaModel({ input: 'image' }), String.raw`takes image \[1,3,64,128\].*${EXPECTED}`],
  ['one channel', magentaModel({ shape: [1, 1, 64, 128] }), String.raw`frame \[1,1,64,128\].*${EXPECTED}`],
  ['a portrait input', magentaModel({ shape: [1, 3, 128, 64] }), String.raw`frame \[1,3,128,64\].*${EXPECTED}`],
  ['an open batch size', magentaModel({ shape: ['N', 3, 64, 128] }), String.raw`frame \[N,3,64,128\].*${EXPECTED}`],
  ['no heat map', magentaModel({ withoutHeat: true }), String.raw`gives score \[1\]\..*${EXPECTED}`],
  ['logits for outputs', magentaModel({ withoutSigmoid: true }), 'between 0 and 1'],
  ['half a file', magentaModel().subarray(0, 200), `cannot be read as ONNX.*${EXPECTED}`],
  ['nothing in it', '', EXPECTED],
];
for (const [fault, model, cause] of WRONG_MODELS) {
  test(`refuses a model with ${fault}`, async () => {
    assertRefused(await pixelblame(['glitch', CLEAN, '--model', save('wrong.onnx', model)]), new RegExp(cause));
  });
}
