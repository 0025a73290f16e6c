// From the bytes of two PNG files to what differs, in Node. Nobody draws a picture or looks for anti-aliasing.
import { readFileSync } from 'node:fs';
import { compareSync } from '@vizzly-testing/honeydiff';
// @ts-expect-error It has no types. The typed wrapper cannot leave out the picture.
import { findBinary } from 'odiff-bin/binary.js';
import { diff } from 'pixelblame';
import { bestOf } from './best-of.ts';
import { finish } from './process.ts';
import type { Bench, Row } from './row.ts';

const ROUNDS = { small: 15, large: 5 };
/** odiff's exit statuses for a match and for a difference. */
const ANSWERED = [0, 22];

export const benchPng: Bench = async (cases) => {
  const rows: Row[] = [];
  for (const { name, size, mockup, screenshot } of cases) {
    const [first, second] = [readFileSync(mockup), readFileSync(screenshot)];
    const { ours, odiff, honeydiff } = await bestOf(ROUNDS[size], {
      ours: () => diff(first, second),
      odiff: () => finish(findBinary(), [mockup, screenshot], ANSWERED),
      honeydiff: () => compareSync(first, second, { antialiasing: false }),
    });
    rows.push(
      { work: name, ours, peer: 'odiff', theirs: odiff, limit: 1 / 2 },
      { work: name, ours, peer: 'honeydiff', theirs: honeydiff, limit: 1 },
    );
  }
  return rows;
};
