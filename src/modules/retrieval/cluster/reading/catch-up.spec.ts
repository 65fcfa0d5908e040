import { lagTest } from './catch-up.js';

it('is behind while anything is due of a scope that is wholly embedded', () => {
  const masks = [
    { chunks: 0, due: 9 },
    { chunks: 9, due: 1 },
    { chunks: 10, due: 0 },
  ];

  expect(masks.map((mask) => ({ ...mask, unavailable: 0 })).map(lagTest())).toEqual([
    true,
    true,
    false,
  ]);
});

it('waits for the vectors that Postgres had at first, and not for those that keep coming', () => {
  const masks = [
    { chunks: 0, due: 40 },
    { chunks: 30, due: 30 },
    { chunks: 60, due: 20 },
  ];

  expect(masks.map((mask) => ({ ...mask, unavailable: 1 })).map(lagTest())).toEqual([
    true,
    true,
    false,
  ]);
});

it('lets the cluster trail a long embedding a little, but not start it again from nothing', () => {
  expect(lagTest()({ chunks: 10_000, due: 200, unavailable: 90_000 })).toBe(false);
  expect(lagTest()({ chunks: 10_000, due: 200, unavailable: 1 })).toBe(true);
  expect(lagTest()({ chunks: 0, due: 10_200, unavailable: 90_000 })).toBe(true);
});
