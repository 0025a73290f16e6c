import initEngine from '../../dist/wasm/engine.js';
import initInference from '../../dist/wasm/inference.js';
import { Detector } from '../glitch/detector.ts';

/** For a worker that lies beside the two modules and the shipped model, which it loads unless given another. */
export async function loadDetector(model: Blob | undefined): Promise<Detector> {
  const [onnx] = await Promise.all([
    model?.bytes() ?? fetch('glitch.onnx').then((response) => response.bytes()),
    initEngine({ module_or_path: 'engine_bg.wasm' }),
    initInference({ module_or_path: 'inference_bg.wasm' }),
  ]);
  return new Detector(onnx);
}
