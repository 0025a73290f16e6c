// Writes small ONNX models, so that neither the benchmark nor the tests need Python or stored weights.
import proto from 'onnx-proto';

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
const { FLOAT } = TensorProto.DataType;
const { INT, INTS } = AttributeProto.AttributeType;

/** By name; a size given as a string is left open. */
type Shapes = Record<string, (number | string)[]>;

export class OnnxGraph {
  readonly #nodes: proto.onnx.INodeProto[] = [];
  readonly #weights: proto.onnx.ITensorProto[] = [];

  /** Returns the new tensor's name. */
  weights(dims: number[], value: (index: number) => number): string {
    const values = new Float32Array(dims.reduce((count, size) => count * size)).map((_, index) => value(index));
    const name = `weights${this.#weights.length}`;
    this.#weights.push({ name, dims, dataType: FLOAT, rawData: new Uint8Array(values.buffer) });
    return name;
  }

  /** Returns the name of the operator's output. */
  add(opType: string, input: string[], attributes: Record<string, number | number[]> = {}, output?: string): string {
    const attribute = Object.entries(attributes).map(([name, value]) =>
      Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: INT, i: value },
    );
    const name = output ?? `value${this.#nodes.length}`;
    this.#nodes.push({ opType, input, attribute, output: [name] });
    return name;
  }

  encode(inputs: Shapes, outputs: Shapes): Uint8Array {
    const graph = {
      name: 'graph',
      node: this.#nodes,
      initializer: this.#weights,
      input: declare(inputs),
      output: declare(outputs),
    };
    return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
  }
}

function declare(shapes: Shapes): proto.onnx.IValueInfoProto[] {
  return Object.entries(shapes).map(([name, sizes]) => {
    const dim = sizes.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
    return { name, type: { tensorType: { elemType: FLOAT, shape: { dim } } } };
  });
}
