import type { Weights } from './safetensors.js';

/**
 * What shares a scale when a layer's input is rounded to bytes. One for the whole sequence is
 * fastest, but a few huge activations then round all the others to zero. A block is a
 * small part of one token's vector.
 */
export type Scaling = 'sequence' | 'token' | 'block';

/** A matrix of small integers. Each row times its scale gives the weights back. */
export interface Quantised {
  rows: number;
  columns: number;
  values: Int8Array;
  scales: Float32Array;
}

/** Rounds each row to integers from `-limit` to `limit`. */
export function quantiseRows({ shape, values: weights }: Weights, limit: number): Quantised {
  const [rows = 0, columns = 0] = shape;
  const values = new Int8Array(weights.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    let largest = 0;
    for (let i = start; i < start + columns; i++) {
      largest = Math.max(largest, Math.abs(weights[i] ?? 0));
    }
    const scale = largest / limit || 1;
    scales[row] = scale;
    for (let i = start; i < start + columns; i++) {
      values[i] = Math.floor((weights[i] ?? 0) / scale + 0.5);
    }
  }
  return { rows, columns, values, scales };
}

export function transpose({ rows, columns, values }: Quantised): Int8Array {
  const turned = new Int8Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      turned[column * rows + row] = values[row * columns + column] ?? 0;
    }
  }
  return turned;
}
