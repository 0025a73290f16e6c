import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { initSync } from '../../dist/wasm/inference.js';
import { Detector } from '../glitch/detector.ts';
import { PixelblameError, toFailure } from '../runtime/failure.ts';
import { loadEngine } from './engine.ts';
import { readInput } from './files.ts';

// These paths hold for bundles in dist/.
export const SHIPPED_MODEL = fileURLToPath(new URL('../models/glitch.onnx', import.meta.url));
export const INFERENCE = new URL('wasm/inference_bg.wasm', import.meta.url);

let inference: Promise<unknown> | undefined;

export async function loadDetector(model = SHIPPED_MODEL): Promise<Detector> {
  inference ??= readFile(INFERENCE).then(async (bytes) => initSync({ module: await WebAssembly.compile(bytes) }));
  const [onnx] = await Promise.all([readInput(model), inference, loadEngine()]);
  try {
    return new Detector(onnx);
  } catch (thrown) {
    throw new PixelblameError('bad-model', `${model}: ${toFailure(thrown).message}`);
  }
}
