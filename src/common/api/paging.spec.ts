import 'reflect-metadata';
import { NUMERIC_KEY, readPage } from './paging.js';

const KEYS = ['a & b.md', '指南/重试.md', '指南/队列.md'];

const pageAfter = (cursor?: string | null, keyShape?: RegExp) =>
  readPage<string>(
    { limit: 2, cursor },
    (key) => key,
    (take, after = '') => Promise.resolve(KEYS.filter((key) => key > after).slice(0, take)),
    keyShape,
  );
const REFUSAL = { status: 400, code: 'INVALID_REQUEST' };

it('goes on from a cursor that needs no escaping', async () => {
  const first = await pageAfter();
  expect(first.items).toEqual(KEYS.slice(0, 2));
  expect(first.nextCursor).toMatch(/^[\w-]+$/);
  expect(await pageAfter(first.nextCursor)).toEqual({ items: KEYS.slice(2), nextCursor: null });
});

it.each(['zzz', 'a & b.md', 'YWZ0ZXI6', 'YWZ0ZXI6AA', 'YWZ0ZXI6_w'])(
  'refuses the cursor %s, which no page gave',
  (cursor) => expect(pageAfter(cursor)).rejects.toMatchObject(REFUSAL),
);

it('refuses the cursor of a list with another kind of key', async () => {
  const { nextCursor } = await pageAfter();
  await expect(pageAfter(nextCursor, NUMERIC_KEY)).rejects.toMatchObject(REFUSAL);
});
