// pixelblame diff
import type { Bitmap } from '../../dist/wasm/engine.js';
import type { PictureDiff } from '../runtime/generated/protocol.ts';
import { counted } from '../ui/wording.ts';
import { type Engine, loadEngine } from './engine.ts';
import { checkOutput, namingPicture, readInput, writeOutput } from './files.ts';
import { exitStatus, printJson, printLines, style } from './terminal.ts';

interface DiffFlags {
  threshold?: number;
  picture?: string;
  json?: boolean;
}

const REGIONS_SHOWN = 10;

function decode(engine: Engine, path: string, bytes: Uint8Array): Bitmap {
  try {
    return new engine.Bitmap(bytes);
  } catch (thrown) {
    throw namingPicture(path, thrown);
  }
}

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

export async function diff(firstPath: string, secondPath: string, flags: DiffFlags): Promise<number> {
  if (flags.picture) await checkOutput(flags.picture, [firstPath, secondPath]);
  const [firstFile, secondFile, engine] = await Promise.all([
    readInput(firstPath),
    readInput(secondPath),
    loadEngine(),
  ]);
  const first = decode(engine, firstPath, firstFile);
  const changes = first.changesFrom(decode(engine, secondPath, secondFile), flags.threshold);
  if (flags.picture) await writeOutput(flags.picture, changes.paintOver(first));

  const result = changes.summary();
  if (flags.json) printJson(result);
  else printLines(describe(result));
  return exitStatus(result.verdict);
}
