// Runs in Chromium. Every contender starts from decoded pixels in its own memory, and writes no picture.
import { diff as blazediff } from '@blazediff/core';
import pixelmatch from 'pixelmatch';
import init, { Bitmap } from '../../dist/wasm/engine.js';
import * as binary from '../../dist/wasm/engine_bg.wasm';
import { bestOf } from './best-of.ts';

const ROUNDS = 15;

async function pixelsOf(base64: string): Promise<ImageData> {
  const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  if (!context) throw new Error('There is no 2D canvas.');
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, picture.width, picture.height);
}

function copyIn({ width, height, data }: ImageData): Bitmap {
  const bitmap = Bitmap.fromRgba(width, height, new Uint8Array(data.buffer));
  if (!bitmap) throw new Error('The pixels do not fit their size.');
  return bitmap;
}

export async function race(firstPng: string, secondPng: string): Promise<Record<string, number>> {
  // The bundler inlines the module as bytes, while its declarations describe an instance.
  await init({ module_or_path: (binary as unknown as { default: BufferSource }).default });
  const [first, second] = [await pixelsOf(firstPng), await pixelsOf(secondPng)];
  const { width, height } = first;
  using ours = copyIn(first);
  using other = copyIn(second);
  const count = (a: Bitmap, b: Bitmap) => {
    using changes = a.changesFrom(b);
    return changes.count();
  };
  const times = await bestOf(ROUNDS, {
    ours: () => count(ours, other),
    'with regions': () => {
      using changes = ours.changesFrom(other);
      return changes.summary();
    },
    'with copying in': () => {
      using a = copyIn(first);
      using b = copyIn(second);
      return count(a, b);
    },
    pixelmatch: () => pixelmatch(first.data, second.data, undefined, width, height),
    blazediff: () => blazediff(first, second),
    // Ours does not look for anti-aliasing, so the peers also run without.
    'pixelmatch, no AA': () => pixelmatch(first.data, second.data, undefined, width, height, { includeAA: true }),
    'blazediff, no AA': () => blazediff(first, second, { antialiasing: false }),
  });
  const lead =
    Math.min(times.pixelmatch, times.blazediff, times['pixelmatch, no AA'], times['blazediff, no AA']) / times.ours;
  return { ...times, 'lead (×)': Number(lead.toFixed(1)), 'changed pixels': count(ours, other) };
}
