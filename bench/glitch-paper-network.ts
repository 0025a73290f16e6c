import { OnnxGraph } from './onnx.ts';

export const PAPER_INPUT = [1, 3, 256, 512];
const CONVOLUTIONS = [16, 16, 16, 16, 32, 32, 64, 64, 128, 128];
const DENSE = [1024, 256, 128, 2];

/**
 * GLIB's network (section 4.4) with random weights, which take the same time as trained ones.
 * Batch norm is left out because onnxruntime folds it into the convolutions, and so is the saliency map.
 */
export function paperNetwork(): Uint8Array {
  const graph = new OnnxGraph();
  // He's scale keeps values away from the denormal range, where they would be slow.
  const layer = (outputs: number, ...inputs: number[]): string[] => {
    const limit = Math.sqrt(6 / inputs.reduce((count, size) => count * size));
    const random = () => (2 * Math.random() - 1) * limit;
    return [graph.weights([outputs, ...inputs], random), graph.weights([outputs], random)];
  };
  let value = 'frame';
  for (const [at, channels] of CONVOLUTIONS.entries()) {
    value = graph.add('Conv', [value, ...layer(channels, CONVOLUTIONS[at - 1] ?? 3, 3, 3)], { pads: [1, 1, 1, 1] });
    value = graph.add('Relu', [value]);
    if (at % 2 === 1) value = graph.add('MaxPool', [value], { kernel_shape: [2, 2], strides: [2, 2] });
  }
  value = graph.add('Flatten', [value]);
  for (const [at, width] of DENSE.entries()) {
    value = graph.add('Gemm', [value, ...layer(width, DENSE[at - 1] ?? 128 * 8 * 16)], { transB: 1 });
    if (at < DENSE.length - 1) value = graph.add('Relu', [value]);
  }
  graph.add('Softmax', [value], {}, 'classes');
  return graph.encode({ frame: PAPER_INPUT }, { classes: [1, 2] });
}
