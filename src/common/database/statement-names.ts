import { sha256 } from '../hashing.js';
import { memoize } from '../memoize.js';

/**
 * A prepared statement keeps the plan that suited its tables when it was made, until they are
 * analysed. On a young database that is a full scan, of tables that may be growing fast. So a
 * statement takes a new name, and with it a new plan, as it passes each of these counts of uses.
 */
const PLANNED_AGAIN_AT = [100, 600, 3600];

const usageOf = memoize((text) => ({ hash: sha256(text).slice(0, 32), uses: 0 }));

export function statementName(text: string): string {
  const usage = usageOf(text);
  usage.uses += 1;
  return `${usage.hash}-${PLANNED_AGAIN_AT.findLastIndex((uses) => uses <= usage.uses) + 1}`;
}
