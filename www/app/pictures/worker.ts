// Compares two pictures off the page's thread. differ.ts is the other end.
import init, { Bitmap, type Changes } from '../../../dist/wasm/engine.js';
import { namingPicture } from '../../../js/runtime/failure.ts';
import type { PictureDiff } from '../../../js/runtime/generated/protocol.ts';
import { overMessages } from '../../../js/runtime/rpc.ts';

export interface NamedPicture {
  name: string;
  picture: Blob;
}

const ready = init({ module_or_path: new URL('engine_bg.wasm', import.meta.url) });
let latest: { first: Bitmap; changes: Changes } | undefined;

async function decode({ name, picture }: NamedPicture): Promise<Bitmap> {
  const [bytes] = await Promise.all([picture.bytes(), ready]);
  try {
    return new Bitmap(bytes);
  } catch (thrown) {
    throw namingPicture(name, thrown);
  }
}

const functions = {
  async diff(mockup: NamedPicture, page: NamedPicture, threshold: number | undefined): Promise<PictureDiff> {
    for (const held of Object.values(latest ?? {})) held.free();
    latest = undefined;
    const first = await decode(mockup);
    using second = await decode(page);
    latest = { first, changes: first.changesFrom(second, threshold) };
    return latest.changes.summary();
  },

  /** The latest mockup, faded, with the differences in red. */
  paint(): Blob {
    if (!latest) throw new Error('Nothing has been compared yet.');
    return new Blob([latest.changes.paintOver(latest.first) as Uint8Array<ArrayBuffer>], { type: 'image/png' });
  },
};

export type DiffFunctions = typeof functions;

overMessages(self, functions);
