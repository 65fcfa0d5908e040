import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Repeats `check` until it neither throws nor gives `false` or `null`, and returns what it gave.
 * A check that only asserts gives `undefined`, which passes: use `until` to wait for a value.
 */
export async function eventually<T>(
  check: () => T | Promise<T>,
  { timeoutMs = 60_000, intervalMs = 50 } = {},
): Promise<Exclude<T, false | null>> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      const result = await check();
      if (result !== false && result !== null) return result as Exclude<T, false | null>;
      throw new Error(`Still not so after ${timeoutMs} ms: ${check.toString()}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(intervalMs);
  }
}

/** Repeats `find` until it gives something truthy, and returns that. */
export function until<T>(
  find: () => T | Promise<T>,
  options?: Parameters<typeof eventually>[1],
): Promise<NonNullable<T>> {
  return eventually(async () => {
    const found = await find();
    if (!found) throw new Error(`Never found: ${find.toString()}`);
    return found;
  }, options);
}
