// pixelblame glitch
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { toFailure } from '../runtime/failure.ts';
import type { FrameVerdict } from '../runtime/generated/protocol.ts';
import { counted } from '../ui/wording.ts';
import { loadDetector } from './detector.ts';
import { checkOutput, readInput, refuse, writeOutput } from './files.ts';
import { HEAT_MAP_SUFFIX, heatMapNamer, listFrames } from './glitch-files.ts';
import { complain, EXIT, harmless, printJson, printLines, showLongProgress, showProgress, style } from './terminal.ts';

interface GlitchFlags {
  model?: string;
  heatMaps?: string;
  json?: boolean;
}

type CheckedFile = FrameVerdict & { file: string; heatMap?: string };

const makeFolder = (path: string) => mkdir(path, { recursive: true }).catch(refuse('create', path));

/** Returns a function that saves one file's heat map, and gives its path. */
async function prepareHeatMaps(files: string[], folder: string) {
  await makeFolder(folder);
  const nameOf = heatMapNamer(files, folder);
  const atRisk = files.filter((file) => file.endsWith(HEAT_MAP_SUFFIX));
  return async (file: string, png: Uint8Array): Promise<string> => {
    const path = nameOf(file);
    await makeFolder(dirname(path));
    await checkOutput(path, atRisk);
    await writeOutput(path, png);
    return path;
  };
}

function describe({ file, glitch, score, diagnosis, regions, blank }: CheckedFile): string {
  const [first, ...others] = regions.map(({ x, y, width, height }) => `${width}×${height} at ${x},${y}`);
  const details = [
    diagnosis?.title,
    others.length > 0 ? `${first} and ${counted(others.length, 'more region')}` : first,
    blank ? 'the whole frame is one flat colour' : undefined,
  ].filter(Boolean);
  const verdict = glitch ? style.red('Glitch') : style.green('Clean ');
  return [verdict, style.dim(score.toFixed(2)), harmless(file), details.join(', ')].join('  ').trimEnd();
}

function summarise(frames: CheckedFile[], unchecked: number): string[] {
  const glitched = frames.filter(({ glitch }) => glitch);
  const causes = new Map(glitched.flatMap(({ diagnosis }) => (diagnosis ? [[diagnosis.title, diagnosis.causes]] : [])));
  return [
    ...[...causes].flatMap(([title, list]) => [
      '',
      style.bold(`${title}: likely causes`),
      ...list.map((c) => `  - ${c}`),
    ]),
    '',
    `${glitched.length} of ${counted(frames.length, 'frame')} glitched${unchecked > 0 ? `; ${unchecked} not checked` : ''}`,
  ];
}

export async function glitch(paths: string[], flags: GlitchFlags): Promise<number> {
  const { files, unchecked } = await listFrames(paths);
  for (const { reason } of unchecked) complain(reason);
  showProgress('Loading the model');
  const detector = await loadDetector(flags.model);
  const saveHeatMap = flags.heatMaps === undefined ? undefined : await prepareHeatMaps(files, flags.heatMaps);

  const frames: CheckedFile[] = [];
  let failed = unchecked.length > 0;
  for (const [done, file] of files.entries()) {
    showLongProgress(`Checking ${done + 1} of ${files.length}`);
    try {
      const { verdict, heatMap } = detector.check(await readInput(file), { heatMap: Boolean(saveHeatMap) });
      const frame: CheckedFile = { file, ...verdict };
      frames.push(frame);
      if (!flags.json) printLines([describe(frame)]);
      if (heatMap) frame.heatMap = await saveHeatMap?.(file, heatMap);
    } catch (thrown) {
      const { code, message } = toFailure(thrown);
      if (code === 'bad-model') throw thrown;
      const reason = message.includes(file) ? message : `${file}: ${message}`;
      // A frame whose heat map could not be written has still been checked.
      if (frames.at(-1)?.file !== file) unchecked.push({ file, reason });
      complain(reason);
      failed = true;
    }
  }

  if (flags.json) printJson({ frames: frames.map((frame) => ({ ...frame, kind: frame.kind ?? null })), unchecked });
  else if (frames.length > 0) printLines(summarise(frames, unchecked.length));
  if (failed) return EXIT.failed;
  return frames.some((frame) => frame.glitch) ? EXIT.found : EXIT.nothingFound;
}
