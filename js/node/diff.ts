// pixelblame diff
import { type DiffOptions, diff as diffPictures } from '../api/diff.ts';
import type { PictureDiff } from '../runtime/generated/protocol.ts';
import { counted } from '../ui/wording.ts';
import { exitStatus, printJson, printLines, style } from './terminal.ts';

const REGIONS_SHOWN = 10;

function describe({ verdict, pixels, regions, sizes }: PictureDiff): string[] {
  const [first, second] = sizes.map(({ width, height }) => `${width}×${height}`);
  if (verdict === 'match') return [`${style.green('Match')}  ${first}`];
  const size = first === second ? first : `the sizes differ: ${first} and ${second}`;
  const shown = regions.slice(0, REGIONS_SHOWN);
  const rest = regions.length - shown.length;
  return [
    `${style.red('Differs')}  ${counted(pixels, 'pixel')} in ${counted(regions.length, 'region')}; ${size}`,
    ...shown.map(
      ({ x, y, width, height, pixels }) => `  ${width}×${height} at ${x},${y}  ${style.dim(counted(pixels, 'pixel'))}`,
    ),
    ...(rest > 0 ? [`  and ${counted(rest, 'smaller region')}; --json lists all`] : []),
  ];
}

export async function diff(first: string, second: string, flags: DiffOptions & { json?: boolean }): Promise<number> {
  const result = await diffPictures(first, second, flags);
  if (flags.json) printJson(result);
  else printLines(describe(result));
  return exitStatus(result.verdict);
}
