import { Batcher } from '../batcher.js';
import { isOutage } from './outage.js';

/** A batch that takes longer than `patienceMs` is probably waiting for a lock. */
const LIMITS = { maxSize: 64, patienceMs: 50 };

type Work<Item, Result> = (items: readonly Item[]) => Promise<readonly Result[]>;

interface Call<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Turns `work`, which takes many items and returns a result for each in order, into a function of
 * one item. Calls that arrive while a batch is at the database form the next batch, and share its
 * statements and its commit. A lone call waits for nothing. `work` must be all or nothing, because
 * when it fails each item is retried alone, so that one bad item fails no other. It runs in the
 * trace of an arbitrary item, so create outbox messages beforehand.
 */
export function batched<Item, Result>(work: Work<Item, Result>): (item: Item) => Promise<Result> {
  const batcher = new Batcher<Call<Item, Result>>((calls) => runBatch(work, calls), LIMITS);
  return (item) => new Promise((resolve, reject) => void batcher.add({ item, resolve, reject }));
}

async function runBatch<Item, Result>(
  work: Work<Item, Result>,
  calls: Call<Item, Result>[],
): Promise<void> {
  try {
    const results = await work(calls.map(({ item }) => item));
    calls.forEach(({ resolve }, index) => resolve(results[index] as Result));
  } catch (error) {
    if (calls.length === 1 || isOutage(error)) for (const { reject } of calls) reject(error);
    else await Promise.all(calls.map((call) => runBatch(work, [call])));
  }
}
