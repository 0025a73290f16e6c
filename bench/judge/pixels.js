// The judge's own definitions of "differs" and "visible".
import sharp from 'sharp';

const LEVELS = 12;
const VISIBLE_PIXELS = 50;

export async function decode(source) {
  const { data, info } = await sharp(source).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export const identical = (a, b) => a.width === b.width && a.data.equals(b.data);

/** Pixels, in the area both pictures cover, with a channel that differs by LEVELS of 255 or more. */
function differingInCommon(a, b) {
  const length = Math.min(a.width, b.width) * 3;
  let count = 0;
  for (let y = 0; y < Math.min(a.height, b.height); y++) {
    const rowA = a.data.subarray(y * a.width * 3, y * a.width * 3 + length);
    const rowB = b.data.subarray(y * b.width * 3, y * b.width * 3 + length);
    if (rowA.equals(rowB)) continue;
    for (let x = 0; x < length; x += 3) {
      if (
        Math.max(
          Math.abs(rowA[x] - rowB[x]),
          Math.abs(rowA[x + 1] - rowB[x + 1]),
          Math.abs(rowA[x + 2] - rowB[x + 2]),
        ) >= LEVELS
      )
        count++;
    }
  }
  return count;
}

export const visiblyDifferent = (a, b) => differingInCommon(a, b) >= VISIBLE_PIXELS;

/** Differing pixels, counting those that only one of the pictures has. */
export function differingPixels(a, b) {
  const common = Math.min(a.width, b.width) * Math.min(a.height, b.height);
  return differingInCommon(a, b) + a.width * a.height + b.width * b.height - 2 * common;
}
