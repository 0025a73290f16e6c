import type { Bitmap } from '../../dist/wasm/engine.js';
import { loadEngine } from '../node/engine.ts';
import { checkOutput, readPicture, writeOutput } from '../node/files.ts';
import { namingPicture, PixelblameError } from '../runtime/failure.ts';
import type { PictureDiff } from '../runtime/generated/protocol.ts';
import type { PictureSource } from './options.ts';

export interface DiffOptions {
  /** How far a channel may differ, in whole levels of 255. The default, 2, allows for rounding. */
  threshold?: number;
  /** Where to save a PNG of the first picture, faded, with the differences in red. */
  picture?: string;
}

async function decode(source: PictureSource, unnamed: string): Promise<Bitmap> {
  const [{ name, bytes }, engine] = await Promise.all([readPicture(source, unnamed), loadEngine()]);
  try {
    return new engine.Bitmap(bytes);
  } catch (thrown) {
    throw namingPicture(name, thrown);
  }
}

/** Finds where two pictures differ, pixel by pixel, with their top left corners aligned. Needs no browser. */
export async function diff(
  first: PictureSource,
  second: PictureSource,
  { threshold, picture }: DiffOptions = {},
): Promise<PictureDiff> {
  if (threshold !== undefined && !(Number.isInteger(threshold) && threshold >= 0 && threshold < 255)) {
    throw new PixelblameError('bad-options', 'The threshold is a whole number of levels, from 0 to 254.');
  }
  if (picture) await checkOutput(picture, [first, second]);
  using before = await decode(first, 'The first picture');
  using after = await decode(second, 'The second picture');
  try {
    using changes = before.changesFrom(after, threshold);
    if (picture) await writeOutput(picture, changes.paintOver(before));
    return changes.summary();
  } catch (thrown) {
    throw namingPicture('The two pictures', thrown);
  }
}
