// The inference module brings its own matrix kernel, so its sums are checked against another runtime's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { initSync, Network } from '../../dist/wasm/inference.js';
import { seeded } from '../../js/watch/random.ts';
import { DIST, ROOT } from '../../scripts/shell.ts';

test("the shipped model's outputs agree with onnxruntime's", async () => {
  const onnx = readFileSync(join(ROOT, 'models/glitch.onnx'));
  initSync({ module: readFileSync(join(DIST, 'wasm/inference_bg.wasm')) });
  const network = new Network(onnx);
  const { width, height } = network;
  const random = seeded(3);
  // A magenta block on grainy waves, so that the heat runs from hot to cold.
  const frame = new Float32Array(3 * width * height).map((_, at) => {
    const [x, y, channel] = [at % width, Math.floor(at / width) % height, Math.floor(at / width / height)];
    const inBlock = Math.abs(x - width / 2) < 30 && Math.abs(y - height / 2) < 20;
    return inBlock ? (-1) ** channel : Math.sin(x / 20 + y / 15) / 2 + random() / 10;
  });
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(onnx);
  const expected = await session.run({ frame: new Tensor(frame, [1, 3, height, width]) });
  const { heat, kinds } = network.run(frame);

  assert.ok(Math.max(...heat) - Math.min(...heat) > 0.5, 'The heat is too even to tell anything.');
  for (const [name, values] of Object.entries({ heat, kinds })) {
    const others = expected[name]?.data as Float32Array;
    assert.equal(values.length, others.length);
    assert.ok(Math.max(...values.map((value, at) => Math.abs(value - (others[at] as number)))) < 1e-3, name);
  }
});
