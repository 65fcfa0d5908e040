import { sha256 } from '../../../common/hashing.js';

/** From 0 to 99. A task goes to the canary if this is below the canary's percentage. */
export function canaryBucket(taskId: string): number {
  return parseInt(sha256(taskId).slice(0, 8), 16) % 100;
}
