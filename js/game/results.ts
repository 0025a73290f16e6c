// What the Game view shows after a check.
import { toFailure } from '../runtime/failure.ts';
import type { CssRect } from '../runtime/generated/protocol.ts';
import { inspect } from './inspector.ts';
import type { Inspection } from './worker.ts';

export interface CheckedFrame extends Inspection {
  name: string;
  picture: Blob;
  /** What the user should know about how the frame was taken. */
  notes: string[];
}

export interface Unchecked {
  name: string;
  reason: string;
}

export interface Results {
  frames: CheckedFrame[];
  unchecked: Unchecked[];
  /** The part of the page that they are of, if the user picked one. */
  picked?: CssRect;
}

export type Progress = (text: string) => void;

/** Adds one frame's result; a frame that cannot be read is named, and the others go on. */
export async function record(
  results: Results,
  frame: Omit<CheckedFrame, keyof Inspection>,
  source: Blob | ImageData,
): Promise<void> {
  try {
    const inspection = await inspect(source);
    if (!inspection.verdict.blank) results.frames.push({ ...frame, ...inspection });
    else {
      const reason = 'It is one flat colour. If the game is not loading or fading, it has stopped drawing.';
      results.unchecked.push({ name: frame.name, reason });
    }
  } catch (thrown) {
    const { code, message } = toFailure(thrown);
    if (code === 'bad-model') throw thrown;
    results.unchecked.push({ name: frame.name, reason: message });
  }
}

export async function checkFiles(files: File[], progress: Progress, signal: AbortSignal): Promise<Results> {
  const results: Results = { frames: [], unchecked: [] };
  for (const [done, file] of files.entries()) {
    if (signal.aborted) {
      results.unchecked.push({ name: `${files.length - done} more`, reason: 'The check was stopped.' });
      break;
    }
    progress(`Checking ${done + 1} of ${files.length}`);
    await record(results, { name: file.name, picture: file, notes: [] }, file);
  }
  return results;
}
