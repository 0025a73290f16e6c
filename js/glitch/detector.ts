// Carries a frame from the engine to the network and back. Both modules must have been initialised.
import { GameFrame } from '../../dist/wasm/engine.js';
import { Network } from '../../dist/wasm/inference.js';
import { PixelblameError, toFailure } from '../runtime/failure.ts';
import type { FrameVerdict } from '../runtime/generated/protocol.ts';

/** The bytes of a picture file, or RGBA pixels. */
export type FrameSource = Uint8Array | Pick<ImageData, 'width' | 'height' | 'data'>;

export interface Checked {
  verdict: FrameVerdict;
  /** A PNG, if it was asked for. */
  heatMap?: Uint8Array;
}

/** Browsers compile wasm quickly at first, and well only once it has run for a while. */
const WARM_UP_FRAMES = 3;

function blamingModel<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    const trapped = thrown instanceof WebAssembly.RuntimeError;
    const cause = trapped ? 'It is malformed, or needs more memory than there is.' : toFailure(thrown).message;
    throw new PixelblameError('bad-model', `The model cannot be used. ${cause}`);
  }
}

function open(source: FrameSource): GameFrame {
  if (source instanceof Uint8Array) return GameFrame.fromFile(source);
  const { buffer, byteOffset, byteLength } = source.data;
  return GameFrame.fromPixels(source.width, source.height, new Uint8Array(buffer, byteOffset, byteLength));
}

export class Detector {
  readonly #network: Network;
  readonly #input: Float32Array;

  constructor(onnx: Uint8Array) {
    this.#network = blamingModel(() => new Network(onnx));
    this.#input = new Float32Array(3 * this.#network.width * this.#network.height);
  }

  /** Makes the frames that follow quick, and throws if the model's outputs are no probabilities. */
  warmUp(): void {
    const { width, height } = this.#network;
    // Larger than the input, so that resizing runs too.
    const grey = { width: width + 64, height: height + 64 };
    const data = new Uint8ClampedArray(grey.width * grey.height * 4).fill(128);
    for (let frame = 0; frame < WARM_UP_FRAMES; frame++) this.check({ ...grey, data });
  }

  check(source: FrameSource, { heatMap = false } = {}): Checked {
    using frame = open(source);
    frame.writeTensor(this.#network.width, this.#network.height, this.#input);
    using output = blamingModel(() => this.#network.run(this.#input));
    return { verdict: frame.judge(output), heatMap: heatMap ? frame.heatMap(output) : undefined };
  }
}
