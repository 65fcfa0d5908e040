import { within } from '../../common/deadline.js';
import { Postponed } from '../outbox/index.js';
import type { IndexBuild } from '../retrieval/index.js';

/**
 * How long tasks may hold worker slots while an index is built, counted from the start of the
 * build.
 */
const WAIT_IN_SLOT_MS = 200;
const MIN_DELAY_MS = 50;
const MAX_DELAY_MS = 2000;

/**
 * Waits for a short index build. For a long one it throws `Postponed`, so that the task frees its
 * slot and stays queued.
 */
export async function awaitOrPostpone({ startedAt, done }: IndexBuild): Promise<void> {
  const age = () => performance.now() - startedAt;
  try {
    await within(Math.max(0, WAIT_IN_SLOT_MS - age()), Promise.allSettled([done]));
  } catch {
    throw new Postponed(Math.round(Math.min(Math.max(age() / 8, MIN_DELAY_MS), MAX_DELAY_MS)));
  }
}
