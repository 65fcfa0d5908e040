import { createHash } from 'node:crypto';

/** A number from 0 to 1 that depends only on the seed and the label, never on the order of calls. */
export function seededRandom(seed: number, label: string): number {
  return createHash('sha256').update(`${seed} ${label}`).digest().readUInt32BE() / 2 ** 32;
}
