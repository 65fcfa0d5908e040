import { Problem } from '../../../common/problem.js';

/** Cases are paged by their place in the suite. */
export function positionAfter(cursor: string | undefined): number {
  if (cursor === undefined) return 0;
  if (/^\d{1,9}$/.test(cursor)) return Number(cursor) + 1;
  throw Problem.invalid('cursor must be the nextCursor of an earlier page.');
}
