import { setImmediate } from 'node:timers/promises';
import { LARGE_DOCUMENT_BYTES, ParserScheduler } from './parser-scheduler.js';

function turnsOf(threads: number, sizes: Record<string, number>) {
  const turns = new ParserScheduler(threads);
  const running = new Map<string, () => void>();
  for (const [name, size] of Object.entries(sizes)) {
    void turns.run(size, () => new Promise<void>((resolve) => running.set(name, resolve)));
  }
  return async (ended = '') => {
    running.get(ended)?.();
    running.delete(ended);
    await setImmediate();
    return [...running.keys()];
  };
}

it('lets small documents pass while large ones hold every thread', async () => {
  const after = turnsOf(2, {
    a: LARGE_DOCUMENT_BYTES,
    b: LARGE_DOCUMENT_BYTES,
    c: 60 * LARGE_DOCUMENT_BYTES,
    note: 10,
    memo: 10,
  });
  expect(await after()).toEqual(['a', 'b', 'note']);
  expect(await after('note')).toEqual(['a', 'b', 'memo']);
  expect(await after('memo')).toEqual(['a', 'b']);
  expect(await after('a')).toEqual(['b', 'c']);
});

it('takes the smaller of the large documents first', async () => {
  const after = turnsOf(1, {
    first: LARGE_DOCUMENT_BYTES,
    huge: 60 * LARGE_DOCUMENT_BYTES,
    big: 2 * LARGE_DOCUMENT_BYTES,
  });
  expect(await after()).toEqual(['first']);
  expect(await after('first')).toEqual(['big']);
});
