import { LRUCache } from 'lru-cache';
import { postingsOf } from '../../sparse/postings.js';
import { countOf } from '../client/totals.js';
import { decodeChunk } from '../entries/payloads.js';
import { type Figure, markOf } from '../entries/word-entries.js';
import type { MaskedIndex } from './masked-indexes.js';
import { countedFor, entriesBy, holding, MAX_CLAUSES } from './term-queries.js';

const COUNTS_PER_REQUEST = 200;
const CHUNKS_PER_SIEVE = 10;

/** Counting a term reads all its postings, and questions keep coming back to the common ones. */
const SHARED = new LRUCache<string, number>({ max: 100_000 });

/** Counts terms in the cluster for one question, under its mask, so that hidden documents never count. */
export class ClusterTermStatistics {
  /** The question's own copy, from which nothing is evicted. */
  private readonly known = new Map<string, number>();

  constructor(private readonly index: MaskedIndex) {}

  /** Nothing, until it has been fetched. */
  get(figure: Figure, id: number): number | undefined {
    const { mask } = this.index;
    if (mask.entries === 0) return 0;
    const mark = markOf(figure, id);
    const count = this.known.get(mark) ?? SHARED.get(mask.id + mark);
    if (count !== undefined) this.known.set(mark, count);
    return count;
  }

  async fetch(wanted: [Figure, number][]): Promise<void> {
    const { mask } = this.index;
    for (let first = 0; first < wanted.length; first += COUNTS_PER_REQUEST) {
      const batch = wanted.slice(first, first + COUNTS_PER_REQUEST);
      const replies = await this.index.search(
        batch.map((each) => countOf({ bool: { filter: [countedFor(...each), mask.filter] } })),
      );
      batch.forEach((each, at) => {
        const count = replies[at]?.hits.total?.value ?? 0;
        this.known.set(markOf(...each), count);
        SHARED.set(mask.id + markOf(...each), count);
      });
    }
  }

  /**
   * A typo is tried in hundreds of spellings. Instead of counting each, this fetches a few chunks
   * that hold any, sees which they hold, and asks again for the rest.
   */
  async heldAmong(ids: number[]): Promise<number[]> {
    const { mask } = this.index;
    const distinct = [...new Set(ids)];
    const held = new Set<number>();
    for (let first = 0; first < distinct.length; first += MAX_CLAUSES) {
      let unseen = distinct.slice(first, first + MAX_CLAUSES);
      while (unseen.length > 0) {
        const any = { bool: { should: unseen.map((id) => holding(id)) } };
        const query = { bool: { filter: [any, mask.filter] } };
        const [reply] = await this.index.search([entriesBy(query, CHUNKS_PER_SIEVE)]);
        const hits = reply?.hits.hits ?? [];
        for (const { fields } of hits) {
          const segment = decodeChunk(fields.key[0], fields.payload?.[0] ?? '');
          for (const id of unseen) if (postingsOf(segment, id)) held.add(id);
        }
        unseen = hits.length < CHUNKS_PER_SIEVE ? [] : unseen.filter((id) => !held.has(id));
      }
    }
    return ids.filter((id) => held.has(id));
  }
}
