import { OnnxGraph } from '../../bench/onnx.ts';

interface Departures {
  input?: string;
  shape?: (number | string)[];
  withoutHeat?: boolean;
  withoutSigmoid?: boolean;
}

const CELL = 4;

/**
 * A model that calls magenta a fault and has no `kinds`. Its verdict tells exactly which pixels it was given,
 * whatever the shipped model has learnt. `departures` break the contract in one way or another.
 */
export function magentaModel(departures: Departures = {}): Uint8Array {
  const { input = 'frame', shape = [1, 3, 64, 128], withoutHeat, withoutSigmoid } = departures;
  const graph = new OnnxGraph();
  const channels = Number(shape[1]);
  // Red minus green plus blue is 3 for magenta, and at most 1 for grey and the primaries.
  const weights = graph.weights(
    [1, channels, CELL, CELL],
    (at) => (Math.floor(at / CELL ** 2) === 1 ? -4 : 4) / CELL ** 2,
  );
  const logits = graph.add('Conv', [input, weights, graph.weights([1], () => -8)], { strides: [CELL, CELL] });
  const heat = graph.add(withoutSigmoid ? 'Neg' : 'Sigmoid', [logits], {}, 'heat');
  graph.add('ReduceMax', [heat], { axes: [1, 2, 3], keepdims: 0 }, 'score');
  const score = [shape[0] ?? 1];
  const cells = [...score, 1, ...shape.slice(2).map((size) => Number(size) / CELL)];
  return graph.encode({ [input]: shape }, withoutHeat ? { score } : { score, heat: cells });
}
