import fc from 'fast-check';
import { BLOCK_ROWS, ByteMatrix } from './byte-matrix.js';
import { type DenseHit, keepNearest } from './dense-hit.js';
import { dot, lengthOf, quantise } from './vectors.js';

const hits = (...similarities: number[]) =>
  similarities.map((similarity, at) => ({ chunkId: `c${at}`, similarity }));

it('keeps a cosine to within 0.01 in one byte a dimension', () => {
  const vector = fc.array(fc.integer({ min: -1000, max: 1000 }), {
    minLength: 384,
    maxLength: 384,
  });
  fc.assert(
    fc.property(vector, vector, (one, other) => {
      const product = one.reduce((sum, value, at) => sum + value * other[at], 0);
      const exact = product / Math.hypot(...one) / Math.hypot(...other);
      const [a, b] = [quantise(one), quantise(other)];
      return Math.abs(dot(a, b) / lengthOf(a) / lengthOf(b) - exact) < 0.01;
    }),
    { seed: 5 },
  );
});

it('keeps the same nearest hits in whatever order they come', () => {
  const all = hits(0.9, 0.5, 0.5, 0.5, 0.2, 0.1);
  fc.assert(
    fc.property(fc.shuffledSubarray(all, { minLength: all.length }), (shuffled) => {
      const best: DenseHit[] = [];
      for (const hit of shuffled) keepNearest(best, hit, 3);
      expect(best).toEqual(all.slice(0, 3));
    }),
    { seed: 5 },
  );
});

it('gives the exact products with SIMD, for any width and one query after another', () => {
  const scan = fc.integer({ min: 1, max: 800 }).chain((width) => {
    const bytes = (length: number) => fc.int8Array({ minLength: length, maxLength: length });
    return fc.record({ queries: fc.tuple(bytes(width), bytes(width)), rows: bytes(4 * width) });
  });
  fc.assert(
    fc.property(scan, ({ queries, rows }) => {
      const matrix = new ByteMatrix(4, queries[0].length);
      matrix.rows.set(rows);
      for (const query of queries) {
        matrix.setQuery(query);
        const expected = [1, 2, 3].map((row) => dot(query, rows, row * query.length));
        expect([...matrix.multiply(1, 3)]).toEqual(expected);
      }
    }),
    { seed: 5, numRuns: 30 },
  );
});

it('takes a full block of the widest vectors with the largest values', () => {
  const matrix = new ByteMatrix(BLOCK_ROWS, 16_001);
  matrix.rows.fill(127);
  matrix.setQuery(new Int8Array(16_001).fill(-127));
  expect([...matrix.multiply(0, BLOCK_ROWS)]).toEqual(Array(BLOCK_ROWS).fill(-127 * 127 * 16_001));
});

it('frees the addresses of the matrices that are no longer used', () => {
  let sum = 0;
  for (let made = 0; made < 15_000; made++) {
    const matrix = new ByteMatrix(1, 1);
    matrix.rows[0] = 2;
    matrix.setQuery(Int8Array.of(3));
    sum += matrix.multiply(0, 1)[0];
  }
  expect(sum).toBe(90_000);
});
