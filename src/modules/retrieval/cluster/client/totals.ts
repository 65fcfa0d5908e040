import type { SearchReply } from './cluster-replies.js';

/**
 * What some documents' entries add up to. Each document has a random checksum, so equal totals
 * show that no entry is missing, and that none is left from another use of the same number.
 */
export interface Totals {
  entries: number;
  checksum: number;
}

export const CHECKSUM = { checksum: { sum: { field: 'checksum' } } };

/** A node remembers the result of a search with no hits until its shard changes. */
export function countOf(query: object): object {
  return { size: 0, track_total_hits: true, query };
}

export function totalsOf(query: object): object {
  return { ...countOf(query), aggs: CHECKSUM };
}

export function addsUpTo(reply: SearchReply | undefined, { entries, checksum }: Totals): boolean {
  return reply?.hits.total?.value === entries && reply.aggregations?.checksum?.value === checksum;
}
