// Preprocessing and inference, in a worker of the Game view. inspector.ts is the other end.
import type { Detector } from '../glitch/detector.ts';
import type { FrameVerdict } from '../runtime/generated/protocol.ts';
import { overMessages } from '../runtime/rpc.ts';
import { loadDetector } from './load-detector.ts';

export interface Inspection {
  verdict: FrameVerdict;
  heatMap: Blob;
}

let detector: Detector | undefined;

const functions = {
  /** Without a model, loads the shipped one. */
  async load(model: Blob | undefined): Promise<void> {
    detector = await loadDetector(model);
    detector.warmUp();
  },

  async inspect(frame: Blob | ImageData): Promise<Inspection> {
    if (!detector) throw new Error('No model has been loaded.');
    const { verdict, heatMap } = detector.check(frame instanceof Blob ? await frame.bytes() : frame, { heatMap: true });
    return { verdict, heatMap: new Blob([heatMap as Uint8Array<ArrayBuffer>], { type: 'image/png' }) };
  },
};

export type GameWorkerFunctions = typeof functions;

overMessages(self, functions);
