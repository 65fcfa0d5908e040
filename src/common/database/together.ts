import DataLoader from 'dataloader';
import { within } from '../deadline.js';
import { isOutage } from './outage.js';

const MAX_GROUP = 64;
/** A group that takes longer is probably waiting for a lock, and the next does not wait for it. */
const PATIENCE_MS = 50;

/**
 * Makes a function of one item from `work` on many, which gives a result for each, in order. Calls
 * that arrive while a group is at the database form the next, and share its statements and its
 * commit. A lone call waits for nothing.
 *
 * `work` must be all or nothing: if it fails, each item is tried alone, so a bad one fails no other.
 * It runs in the trace of its first item, so make outbox messages beforehand.
 */
export function together<Item, Result>(
  work: (items: readonly Item[]) => Promise<readonly Result[]>,
): (item: Item) => Promise<Result> {
  let lastGroup: Promise<unknown> = Promise.resolve();
  const loader = new DataLoader<Item, Result>(
    (items) => {
      const results = isolated(work, items);
      lastGroup = within(PATIENCE_MS, results).catch(() => undefined);
      return results;
    },
    {
      cache: false,
      maxBatchSize: MAX_GROUP,
      batchScheduleFn: (send) => void lastGroup.then(() => setImmediate(send)),
    },
  );
  return (item) => loader.load(item);
}

async function isolated<Item, Result>(
  work: (items: readonly Item[]) => Promise<readonly Result[]>,
  items: readonly Item[],
): Promise<readonly (Result | Error)[]> {
  try {
    return await work(items);
  } catch (error) {
    if (items.length === 1 || isOutage(error)) throw error;
    const alone = items.map((item) => work([item]).catch((cause: unknown) => [cause as Error]));
    return (await Promise.all(alone)).flat();
  }
}
