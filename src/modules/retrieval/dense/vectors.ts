/** One byte for each dimension: a quarter of the memory, for a cosine within about 0.01. */
export function quantise(values: number[]): Int8Array {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Int8Array.from(values, (value) => Math.round((value / largest) * 127));
}

/** Of `vector` and the row of as many dimensions that starts at `offset`. */
export function dot(vector: Int8Array, rows: Int8Array, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) {
    sum = (sum + (vector[at] as number) * (rows[offset + at] as number)) | 0;
  }
  return sum;
}

export function lengthOf(vector: Int8Array): number {
  return Math.sqrt(dot(vector, vector)) || 1;
}
