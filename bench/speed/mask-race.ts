// Runs in Chromium. Every contender starts from decoded pixels in its own memory, and writes no picture.
import { diff as blazediff } from '@blazediff/core';
import pixelmatch from 'pixelmatch';
import init, { Bitmap } from '../../dist/wasm/engine.js';
import { bestOf } from './best-of.ts';
import { pixelsOf } from './pixels.ts';

export type Times = Record<'ours' | 'pass' | 'pixelmatch' | 'blazediff', number>;

const ROUNDS = 15;
const WASM_PAGE = 2 ** 16;

const load = async (url: string): Promise<ImageData> => pixelsOf(await (await fetch(url)).blob());

function copyIn({ width, height, data }: ImageData): Bitmap {
  const bitmap = Bitmap.fromRgba(width, height, new Uint8Array(data.buffer));
  if (!bitmap) throw new Error('The pixels do not fit their size.');
  return bitmap;
}

async function onePassOver(first: ImageData, second: ImageData): Promise<() => unknown> {
  const { length } = first.data;
  const memory = new WebAssembly.Memory({ initial: Math.ceil((2 * length) / WASM_PAGE) + 1 });
  new Uint8Array(memory.buffer).set(first.data);
  new Uint8Array(memory.buffer).set(second.data, length);
  const { instance } = await WebAssembly.instantiateStreaming(fetch('pass.wasm'), { bench: { memory } });
  return () => (instance.exports.differs as (length: number) => number)(length);
}

export async function race(firstUrl: string, secondUrl: string): Promise<Times> {
  await init({ module_or_path: 'engine_bg.wasm' });
  const [first, second] = [await load(firstUrl), await load(secondUrl)];
  using ours = copyIn(first);
  using other = copyIn(second);
  return await bestOf(ROUNDS, {
    ours() {
      using changes = ours.changesFrom(other);
      return changes.count();
    },
    pass: await onePassOver(first, second),
    // Ours does not look for anti-aliasing, and the peers are faster when they do not either.
    pixelmatch: () => pixelmatch(first.data, second.data, undefined, first.width, first.height, { includeAA: true }),
    blazediff: () => blazediff(first, second, { antialiasing: false }),
  });
}
