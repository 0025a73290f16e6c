// Owns the worker. It stays warm between comparisons, and starts afresh after one that failed or was cancelled.
import { type Engine, startEngine } from '../../../js/runtime/engine-client.ts';
import type { PictureDiff } from '../../../js/runtime/generated/protocol.ts';
import type { DiffFunctions, NamedPicture } from './worker.ts';

export interface Compared {
  mockup: NamedPicture;
  page: NamedPicture;
  diff: PictureDiff;
  /** It follows the verdict, which takes less time. */
  painted?: Blob;
}

let engine: Engine<DiffFunctions> | undefined;

function discard(): void {
  engine?.stop();
  engine = undefined;
}

export async function comparePictures(
  { mockup, page, threshold }: Pick<Compared, 'mockup' | 'page'> & { threshold?: number },
  show: (compared: Compared) => void,
  stopped: AbortSignal,
): Promise<void> {
  stopped.addEventListener('abort', discard);
  engine ??= startEngine<DiffFunctions>('diff-worker.js');
  const { remote } = engine;
  try {
    const compared = { mockup, page, diff: await remote.diff(mockup, page, threshold) };
    show(compared);
    if (compared.diff.verdict === 'differs') show({ ...compared, painted: await remote.paint() });
  } catch (thrown) {
    discard();
    throw thrown;
  }
}
