// Play, recorded once so that it can be watched again whenever the watcher or the model changes.
import { homedir } from 'node:os';
import { join } from 'node:path';

export const TAPES = join(homedir(), '.cache/pixelblame/tapes');
export const tapePath = (id: string): string => join(TAPES, `${id}.jsonl`);

/** PNG files in base64. */
export interface Pictures {
  glance: string;
  /** The whole frame, on every fifth line. */
  sample?: string;
}

/** One line of a tape. */
export interface TapedFrame extends Pictures {
  time: number;
  /** When keys or buttons went down since the line before. */
  inputs: number[];
  /** The same frame with a bug in it. */
  twin?: Pictures & { episode: number; name: string; kind: string; visible: boolean; share: number };
}
