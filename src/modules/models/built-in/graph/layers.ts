import type { Precision } from '../inference/device.js';
import { DATA_TYPE, type OnnxGraph } from './onnx-graph.js';
import { quantiseRows, type Scaling, transpose } from './quantise.js';
import type { Safetensors, Weights } from './safetensors.js';

/** Seven bits. With eight, the sums of products overflow on processors that have AVX2 but no VNNI. */
const MATRIX_LIMIT = 63;
const BYTE_LIMIT = 127;
const BLOCK_SIZE = 128;
/** Keeps a token that is all zeros from being divided by zero. */
const MIN_RANGE = 1e-6;

/** Adds a transformer's layers to a graph, each with the weights that are stored under its name. */
export class Layers {
  constructor(
    readonly graph: OnnxGraph,
    readonly file: Safetensors,
    private readonly epsilon: number,
    private readonly precision: Precision,
  ) {}

  floats(name: string): string {
    const { values, shape } = this.file.read(name);
    return this.graph.constant(values, shape);
  }

  lookUp(name: string, ids: string): string {
    return this.graph.apply('Gather', [this.floats(`${name}.weight`), ids]);
  }

  /**
   * The vocabulary is most of a multilingual model, so only the rows in use become floats. Each row
   * is cut into `blocks` that have a scale of their own.
   */
  lookUpQuantised(name: string, ids: string, blocks = 1): string {
    const { graph } = this;
    const { shape, values } = this.file.read(`${name}.weight`);
    const [words = 0, width = 0] = shape;
    const table = quantiseRows({ shape: [words * blocks, width / blocks], values }, BYTE_LIMIT);
    const rows = graph.constant(table.values, [words, blocks, table.columns]);
    const scales = graph.constant(table.scales, [words, blocks, 1]);
    const found = graph.apply('Mul', [
      graph.apply('Cast', [graph.apply('Gather', [rows, ids])], { to: DATA_TYPE.float }),
      graph.apply('Gather', [scales, ids]),
    ]);
    return graph.apply('Reshape', [found, graph.integers(1, -1, width)]);
  }

  /** One or more linear layers of the same input, with their outputs side by side. */
  project(names: string[], input: string, scaling: Scaling): string {
    const { graph } = this;
    const weights = this.stacked(names, 'weight');
    const bias = graph.constant(this.stacked(names, 'bias').values);
    if (this.precision === 'float') return this.multiplyFloats(input, weights, bias);
    switch (scaling) {
      case 'sequence':
        return this.multiplyBytes(input, weights, bias);
      case 'token':
        return this.multiplyByToken(input, weights, bias);
      case 'block':
        return this.multiplyInBlocks(input, weights, bias);
    }
  }

  normalise(name: string, input: string): string {
    return this.graph.apply(
      'LayerNormalization',
      [input, this.floats(`${name}.weight`), this.floats(`${name}.bias`)],
      { epsilon: { float: this.epsilon } },
    );
  }

  /** A linear layer that is never quantised. */
  linear(name: string, input: string): string {
    return this.multiplyFloats(
      input,
      this.file.read(`${name}.weight`),
      this.floats(`${name}.bias`),
    );
  }

  /** The runtime's fused SkipLayerNormalization takes five times as long as these two steps. */
  addAndNormalise(name: string, input: string, residual: string): string {
    return this.normalise(name, this.graph.apply('Add', [input, residual]));
  }

  private multiplyFloats(input: string, { values, shape }: Weights, bias: string): string {
    const { graph } = this;
    const matrix = graph.apply('Transpose', [graph.constant(values, shape)]);
    return graph.apply('Add', [graph.apply('MatMul', [input, matrix]), bias]);
  }

  /** The operator rounds its input to bytes, with one scale for all of it. */
  private multiplyBytes(input: string, weights: Weights, bias = ''): string {
    const { graph } = this;
    const matrix = quantiseRows(weights, MATRIX_LIMIT);
    return graph.apply('com.microsoft.DynamicQuantizeMatMul', [
      input,
      graph.constant(transpose(matrix), [matrix.columns, matrix.rows]),
      graph.constant(matrix.scales),
      '',
      bias,
    ]);
  }

  /** Brings every token to the same range first, which gives each a scale of its own. */
  private multiplyByToken(input: string, weights: Weights, bias: string): string {
    const { graph } = this;
    const largest = graph.apply('ReduceMax', [graph.apply('Abs', [input])], { axes: [-1] });
    const range = graph.apply('Max', [largest, graph.constant(Float32Array.of(MIN_RANGE))]);
    const levelled = graph.apply('Mul', [input, graph.apply('Reciprocal', [range])]);
    const product = graph.apply('Mul', [this.multiplyBytes(levelled, weights), range]);
    return graph.apply('Add', [product, bias]);
  }

  /** This operator takes three times as long. */
  private multiplyInBlocks(
    input: string,
    { shape, values: weights }: Weights,
    bias: string,
  ): string {
    const { graph } = this;
    const [outputs = 0, inputs = 0] = shape;
    const blocks = inputs / BLOCK_SIZE;
    const { values, scales } = quantiseRows(
      { shape: [outputs * blocks, BLOCK_SIZE], values: weights },
      BYTE_LIMIT,
    );
    // It takes unsigned bytes, with 128 for zero.
    const bytes = new Uint8Array(values.buffer);
    for (let i = 0; i < bytes.length; i++) bytes[i] = (values[i] ?? 0) + 128;
    return graph.apply(
      'com.microsoft.MatMulNBits',
      [
        input,
        graph.constant(bytes, [outputs, blocks, BLOCK_SIZE]),
        graph.constant(scales, [outputs, blocks]),
        '',
        '',
        bias,
      ],
      { K: inputs, N: outputs, bits: 8, block_size: BLOCK_SIZE, accuracy_level: 4 },
    );
  }

  private stacked(names: string[], part: 'weight' | 'bias'): Weights {
    const parts = names.map((name) => this.file.read(`${name}.${part}`));
    const [rows = 0, ...rest] = parts[0]?.shape ?? [];
    const values = new Float32Array(parts.reduce((sum, each) => sum + each.values.length, 0));
    parts.forEach((each, i) => {
      values.set(each.values, i * each.values.length);
    });
    return { shape: [rows * parts.length, ...rest], values };
  }
}
