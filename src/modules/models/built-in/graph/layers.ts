import { DATA_TYPE, type OnnxGraph } from './onnx-graph.js';
import { quantiseRows, transpose } from './quantise.js';
import type { Safetensors, Weights } from './safetensors.js';

/** Seven bits. With eight, the sums of products overflow on processors that have AVX2 but no VNNI. */
const MATRIX_LIMIT = 63;
const BYTE_LIMIT = 127;
const BLOCK_SIZE = 128;

/** Adds a transformer's layers to a graph, each with the weights that are stored under its name. */
export class Layers {
  constructor(
    readonly graph: OnnxGraph,
    readonly file: Safetensors,
    private readonly epsilon: number,
  ) {}

  floats(name: string): string {
    const { values, shape } = this.file.read(name);
    return this.graph.constant(values, shape);
  }

  lookUp(name: string, ids: string): string {
    return this.graph.apply('Gather', [this.floats(`${name}.weight`), ids]);
  }

  /** The vocabulary is most of a multilingual model, so only the rows in use become floats. */
  lookUpQuantised(name: string, ids: string): string {
    const { graph } = this;
    const table = quantiseRows(this.file.read(`${name}.weight`), BYTE_LIMIT);
    const rows = graph.constant(table.values, [table.rows, table.columns]);
    const scales = graph.constant(table.scales, [table.rows, 1]);
    return graph.apply('Mul', [
      graph.apply('Cast', [graph.apply('Gather', [rows, ids])], { to: DATA_TYPE.float }),
      graph.apply('Gather', [scales, ids]),
    ]);
  }

  /** One or more linear layers of the same input, with their outputs side by side. */
  linearQuantised(names: string[], input: string): string {
    const { graph } = this;
    const matrix = quantiseRows(this.stacked(names, 'weight'), MATRIX_LIMIT);
    return graph.apply('com.microsoft.DynamicQuantizeMatMul', [
      input,
      graph.constant(transpose(matrix), [matrix.columns, matrix.rows]),
      graph.constant(matrix.scales),
      '',
      graph.constant(this.stacked(names, 'bias').values),
    ]);
  }

  /**
   * The same with a scale for each block of the input, not one for all of it. It is slower, and is
   * for models in which a few huge activations would round all the others to zero.
   */
  linearInBlocks(names: string[], input: string): string {
    const { graph } = this;
    const { shape, values: weights } = this.stacked(names, 'weight');
    const [outputs = 0, inputs = 0] = shape;
    const blocks = inputs / BLOCK_SIZE;
    const { values, scales } = quantiseRows(
      { shape: [outputs * blocks, BLOCK_SIZE], values: weights },
      BYTE_LIMIT,
    );
    // The operator takes unsigned bytes, with 128 for zero.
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
        graph.constant(this.stacked(names, 'bias').values),
      ],
      { K: inputs, N: outputs, bits: 8, block_size: BLOCK_SIZE, accuracy_level: 4 },
    );
  }

  normalise(name: string, input: string): string {
    return this.graph.apply(
      'LayerNormalization',
      [input, this.floats(`${name}.weight`), this.floats(`${name}.bias`)],
      { epsilon: { float: this.epsilon } },
    );
  }

  linear(name: string, input: string): string {
    const { graph } = this;
    const matrix = graph.apply('Transpose', [this.floats(`${name}.weight`)]);
    return graph.apply('Add', [
      graph.apply('MatMul', [input, matrix]),
      this.floats(`${name}.bias`),
    ]);
  }

  /** Layer normalisation of the sum of two values. */
  addAndNormalise(name: string, input: string, residual: string): string {
    return this.graph.apply(
      'com.microsoft.SkipLayerNormalization',
      [input, residual, this.floats(`${name}.weight`), this.floats(`${name}.bias`)],
      { epsilon: { float: this.epsilon } },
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
