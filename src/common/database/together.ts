import { Batcher } from '../batcher.js';
import { isOutage } from './outage.js';

/** A group that takes longer than its patience is probably waiting for a lock. */
const LIMITS = { maxSize: 64, patienceMs: 50 };

type Work<Item, Result> = (items: readonly Item[]) => Promise<readonly Result[]>;

interface Call<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Makes a function of one item from `work` on many, which gives a result for each, in order. Calls
 * that arrive while a group is at the database form the next, and share its statements and its
 * commit. A lone call waits for nothing.
 *
 * `work` must be all or nothing: if it fails, each item is tried alone, so a bad one fails no other.
 * It runs in the trace of some item, so make outbox messages beforehand.
 */
export function together<Item, Result>(work: Work<Item, Result>): (item: Item) => Promise<Result> {
  const groups = new Batcher<Call<Item, Result>>((calls) => answer(work, calls), LIMITS);
  return (item) => new Promise((resolve, reject) => void groups.add({ item, resolve, reject }));
}

async function answer<Item, Result>(
  work: Work<Item, Result>,
  calls: Call<Item, Result>[],
): Promise<void> {
  try {
    const results = await work(calls.map(({ item }) => item));
    calls.forEach(({ resolve }, index) => resolve(results[index] as Result));
  } catch (error) {
    if (calls.length === 1 || isOutage(error)) for (const { reject } of calls) reject(error);
    else await Promise.all(calls.map((call) => answer(work, [call])));
  }
}
