import { setImmediate as nextTurn } from 'node:timers/promises';
import { Batcher } from './batcher.js';

describe('Batcher', () => {
  it('flushes what arrives during one batch as the next, up to its size', async () => {
    const batches = [];
    const batcher = new Batcher(
      async (items) => {
        if (items.includes(1)) for (const item of [2, 3, 4]) void batcher.add(item);
        await nextTurn();
        batches.push(items);
      },
      { maxSize: 2 },
    );
    await batcher.add(1);
    await batcher.idle();
    expect(batches).toEqual([[1], [2, 3], [4]]);
  });

  it('fails the items of a failed batch, and goes on', async () => {
    const batcher = new Batcher(
      (items) => (items.includes('bad') ? Promise.reject(new Error('no')) : Promise.resolve()),
      { maxSize: 2 },
    );
    const results = await Promise.allSettled(['a', 'bad', 'c'].map((item) => batcher.add(item)));
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
  });
});
