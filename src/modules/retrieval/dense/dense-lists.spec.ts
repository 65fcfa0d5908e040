import fc from 'fast-check';
import type { Segment } from '../sparse/segment.js';
import { denseLists, type DenseScan } from './dense-lists.js';
import { SegmentVectors } from './segment-vectors.js';

/** One document for each vector, named by its place. Null stands for one not yet embedded. */
function partOf(
  rows: (number[] | null)[],
  isVisible: (at: number) => boolean = () => true,
  first = 0,
) {
  const segment = {
    chunkIds: rows.map((_, at) => `c${first + at}`),
    documents: rows.map((_, at) => ({ firstChunk: at, chunkCount: 1 })),
  } as Segment;
  const vectors = new SegmentVectors(segment, 5);
  rows.forEach((row, at) => row && vectors.put(at, [{ position: 0, vector: Int8Array.from(row) }]));
  return { vectors, visible: Uint8Array.from(rows, (_, at) => Number(isVisible(first + at))) };
}

const scanOf = (vector: number[], parts: DenseScan['parts'], query = 0): DenseScan => ({
  role: 'multilingual',
  query,
  vector: Int8Array.from(vector),
  parts,
  complete: true,
});
const [EAST, NORTH] = [
  [9, 0, 0, 0, 0],
  [0, 0, 0, 0, 9],
];

it('gives the nearest chunks, and the mean and deviation over those that have vectors', async () => {
  const part = partOf([NORTH, null, EAST, [3, 0, 0, 0, 4], [-1, 0, 0, 0, 0]]);
  const [list] = await denseLists([scanOf(EAST, [part])], ['c1', 'elsewhere']);

  expect(list.nearest.map(({ chunkId }) => chunkId)).toEqual(['c2', 'c3', 'c0', 'c4']);
  expect(list.similarities).toEqual({ c0: 0, c2: 1, c3: 0.6, c4: -1 });
  expect([list.mean, list.deviation]).toEqual([0.15, 0.7533]);
});

it("gives each list the similarities of the other's hits and of the chunks asked for", async () => {
  const part = partOf([
    ...Array(30).fill(EAST),
    ...Array(30).fill(NORTH),
    [3, 0, 0, 0, 4],
    [0, 1, 0, 0, 0],
  ]);
  const [east, north] = await denseLists([scanOf(EAST, [part]), scanOf(NORTH, [part], 1)], ['c60']);

  expect([east.nearest.length, Object.keys(east.similarities).length]).toEqual([30, 61]);
  expect(east.similarities).toMatchObject({ c0: 1, c30: 0, c60: 0.6 });
  expect(north).toMatchObject({ query: 1, similarities: { c0: 0, c30: 1, c60: 0.8 } });
});

it('shows nothing of a hidden chunk in any figure, however the rest are split', () => {
  const vector = fc.array(fc.integer({ min: -127, max: 127 }), { minLength: 5, maxLength: 5 });
  const rows = fc.array(vector, { minLength: 50, maxLength: 50 });
  const isVisible = (at: number) => at % 4 > 0;
  return fc.assert(
    fc.asyncProperty(rows, rows, vector, fc.nat(50), async (one, other, query, cut) => {
      const swapped = one.map((row, at) => (isVisible(at) ? row : other[at]));
      const split = [
        partOf(swapped.slice(0, cut), isVisible),
        partOf(swapped.slice(cut), isVisible, cut),
      ];
      const found = await denseLists([scanOf(query, [partOf(one, isVisible)])], ['c0', 'c1']);
      expect(await denseLists([scanOf(query, split)], ['c0', 'c1'])).toEqual(found);
      expect(found[0].similarities).not.toHaveProperty('c0');
    }),
    { seed: 5, numRuns: 30 },
  );
});

it('gives no list where nothing visible has a vector', async () => {
  expect(await denseLists([scanOf(EAST, [partOf([null, EAST], (at) => at === 0)])])).toEqual([]);
});

it('scores every row of a run that is longer than a block of the kernel', async () => {
  const rows = Array.from({ length: 30_000 }, (_, at) => (at === 29_999 ? EAST : NORTH));
  const { vectors, visible } = partOf(rows, (at) => at !== 1);
  const cosines = await vectors.cosines(Int8Array.from([3, 0, 0, 0, 4]), visible);

  const others = [...cosines.entries()].filter(([, cosine]) => cosine !== Math.fround(0.8));
  expect(others).toEqual([
    [1, NaN],
    [29_999, Math.fround(0.6)],
  ]);
});
