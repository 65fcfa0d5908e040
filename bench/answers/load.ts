import { setTimeout as sleep } from 'node:timers/promises';
import { millisecondsFor } from '../figures.js';

export const CALLERS = 32;

/** Calls `one` from `callers` loops, `count` times in all. */
export async function repeat(count: number, one: () => Promise<unknown>, callers = CALLERS) {
  let started = 0;
  const loop = async () => {
    while (started++ < count) await one();
  };
  await Promise.all(Array.from({ length: callers }, loop));
}

/** Up to `count` items, evenly spread. */
export function spread<Item>(items: Item[], count: number): Item[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, at) => items[Math.floor((at * items.length) / length)] as Item);
}

/** The time of each call, with an uneven pause before it so that no poll is hit in step. */
export async function oneAtATime(count: number, one: () => Promise<unknown>): Promise<number[]> {
  const times = [];
  for (let call = 0; call < count; call++) {
    await sleep(2 + ((call * 7) % 11));
    times.push(await millisecondsFor(one));
  }
  return times;
}
