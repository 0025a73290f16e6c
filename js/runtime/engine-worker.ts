// The engine in a worker of its own. It holds one comparison; engine-client.ts is the other end.
import init, { Bitmap, type Comparison, checkPicture, compare } from '../../dist/wasm/engine.js';
import type { Crops } from '../ui/crops.tsx';
import type { CompareOptions, CssRect, CssSize, Report } from './generated/protocol.ts';
import type { Host } from './host.ts';
import { overMessages } from './rpc.ts';

const ready = init({ module_or_path: new URL('engine_bg.wasm', import.meta.url) });
let comparison: Comparison | undefined;

const asDataUrl = (png: Uint8Array): string => `data:image/png;base64,${png.toBase64()}`;

const functions = {
  async checkPicture(picture: Blob): Promise<CssSize> {
    await ready;
    return checkPicture(await picture.bytes());
  },

  /** Claims the memory for this mockup and a capture of its size, which takes longer than decoding them does. */
  async warmUp(mockup: Blob): Promise<void> {
    await ready;
    const bytes = await mockup.bytes();
    for (const bitmap of [new Bitmap(bytes), new Bitmap(bytes), new Bitmap(bytes)]) bitmap.free();
  },

  async compare(mockup: Blob, options: Partial<CompareOptions>): Promise<Report> {
    await ready;
    const host: Host = {
      prepare: (width) => remote.prepare(width),
      capture: (area) => remote.capture(area),
      ask: (request) => remote.ask(request),
      progress: (stage) => void remote.progress(stage),
    };
    comparison = await compare(host, await mockup.bytes(), options);
    return comparison.report();
  },

  crops(area: CssRect): Crops {
    if (!comparison) throw new Error('Nothing has been compared yet.');
    return { page: asDataUrl(comparison.pageCrop(area)), mockup: asDataUrl(comparison.mockupCrop(area)) };
  },
};

export type EngineFunctions = typeof functions;

const { remote } = overMessages<Host>(self, functions);
