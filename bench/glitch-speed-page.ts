// The part of glitch-speed.ts that runs in the browser.
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import initEngine from '../dist/wasm/engine.js';
import initInference from '../dist/wasm/inference.js';
import { Detector } from '../js/glitch/detector.ts';

export type Contenders = Record<string, () => unknown>;

const FRAME_SIZES = [
  [1280, 720],
  [1920, 1080],
  [720, 1280],
] as const;

const bytesAt = async (url: string) => new Uint8Array(await (await fetch(url)).arrayBuffer());

/** The slowest case: the search for copied areas takes longest where every pixel is an edge. */
function noise(width: number, height: number): ImageData {
  const frame = new ImageData(width, height);
  frame.data.set(frame.data.map((_, at) => (at % 4 === 3 ? 255 : Math.random() * 256)));
  return frame;
}

/** Each checks one frame. The first is the baseline. */
export async function prepare(paperInput: number[]): Promise<Contenders> {
  Object.assign(env.wasm, { numThreads: 1, wasmPaths: { wasm: '/ort.wasm' } });
  const session = await InferenceSession.create(await bytesAt('/paper.onnx'));
  const values = new Float32Array(paperInput.reduce((count, size) => count * size)).map(() => Math.random() * 2 - 1);
  const frame = new Tensor(values, paperInput);

  await Promise.all([initEngine({ module_or_path: '/engine.wasm' }), initInference({ module_or_path: '/tract.wasm' })]);
  const detector = new Detector(await bytesAt('/glitch.onnx'));
  const contenders: Contenders = {
    "GLIB's network on onnxruntime-web, no preprocessing": () => session.run({ frame }),
  };
  for (const [width, height] of FRAME_SIZES) {
    const pixels = noise(width, height);
    contenders[`Pixelblame, ${width}×${height} pixels to verdict`] = () => detector.check(pixels);
  }
  return contenders;
}
