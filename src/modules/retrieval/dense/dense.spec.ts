import fc from 'fast-check';
import { type DenseHit, keepNearest } from './dense-hit.js';
import { DotProducts } from './dot-products.js';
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

it('gives the exact products with SIMD, for any width and with queries that take turns', () => {
  const scan = fc.integer({ min: 1, max: 800 }).chain((width) => {
    const bytes = (length: number) => fc.int8Array({ minLength: length, maxLength: length });
    return fc.record({ query: bytes(width), rows: bytes(4 * width) });
  });
  fc.assert(
    fc.property(scan, scan, (one, other) => {
      const both = [one, other].map((each) => ({ ...each, simd: new DotProducts(each.query) }));
      for (const { query, rows, simd } of [...both, ...both]) {
        const expected = [1, 2, 3].map((row) => dot(query, rows, row * query.length));
        expect([...simd.of(rows, 1, 3)]).toEqual(expected);
      }
    }),
    { seed: 5, numRuns: 30 },
  );
});

it('takes a full block of the widest vectors with the largest values', () => {
  const simd = new DotProducts(new Int8Array(16_001).fill(-127));
  const rows = new Int8Array(simd.blockRows * 16_001).fill(127);
  expect([...simd.of(rows, 0, simd.blockRows)]).toEqual(Array(9).fill(-127 * 127 * 16_001));
});
