// The slow checks of a whole frame. The engine must have been initialised.
import { findSeams } from '../../dist/wasm/engine.js';
import type { Detector } from '../glitch/detector.ts';
import type { Due, Sample } from '../runtime/generated/protocol.ts';

export interface SampleRequest {
  time: number;
  due: Due;
  frame: Pick<ImageData, 'width' | 'height' | 'data'>;
}

export function takeSample(detector: Detector, { time, due, frame }: SampleRequest): Sample {
  const verdict = due === 'seams-and-model' ? detector.check(frame).verdict : undefined;
  return { time, width: frame.width, height: frame.height, seams: findSeams(frame), verdict };
}
