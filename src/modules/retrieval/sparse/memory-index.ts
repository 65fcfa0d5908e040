import type { WordIndex } from '../search-index.js';
import { lengthFactorsOf, scoreChunk, scoreChunks, scoreDocument } from './bm25f.js';
import { type MaskedSegment, visibleDocuments } from './masked-segment.js';
import { shortlistLength, withinBudget } from './posting-budget.js';
import { postedIn } from './postings.js';
import { readHit } from './read-hit.js';
import type { Segment } from './segment.js';
import { byTotal, type Scored, scored, Shortlist } from './shortlist.js';
import type { Hit, SearchTerm, SparseIndex, TermStatistics } from './sparse-index.js';
import { TermCounts } from './term-counts.js';

/** Its results depend only on the visible documents, never on how they are split into segments. */
export class MemoryIndex implements SparseIndex, WordIndex {
  readonly chunkCount: number = 0;
  readonly documentCount: number = 0;
  private readonly averageDocument: number;
  private readonly searchable: { segment: Segment; factors: Float32Array }[];
  private readonly counts: TermCounts;

  constructor(readonly parts: MaskedSegment[]) {
    this.counts = new TermCounts(parts);
    let length = 0;
    for (const document of parts.flatMap(visibleDocuments)) {
      this.documentCount++;
      this.chunkCount += document.chunkCount;
      length += document.length;
    }
    this.averageDocument = length / this.documentCount || 1;
    this.searchable = parts.map((part) => ({
      segment: part.segment,
      factors: lengthFactorsOf(part, length / this.chunkCount || 1),
    }));
  }

  read<Result>(step: (index: SparseIndex) => Result): Promise<Result> {
    return Promise.resolve(step(this));
  }

  statistics(id: number): TermStatistics {
    return this.counts.of(id);
  }

  chunksWith(id: number): number {
    return this.counts.of(id).chunks;
  }

  heldAmong(ids: number[]): number[] {
    return ids.filter((id) => this.chunksWith(id) > 0);
  }

  search(terms: SearchTerm[], limit: number, alsoChunkIds: string[] = []): Hit[] {
    const [rare, common] = withinBudget(terms, this);
    const best = this.shortlist(rare, shortlistLength(limit));
    this.complete(best, common, terms);
    best.sort(byTotal).splice(limit);

    const wanted = new Set(alsoChunkIds);
    for (const { segment, chunk } of best) wanted.delete(segment.chunkIds[chunk] ?? '');
    const also = wanted.size > 0 ? this.named(wanted) : [];
    this.complete(also, terms, terms);
    return [...best, ...also.sort(byTotal)].map(readHit);
  }

  private shortlist(terms: SearchTerm[], length: number): Scored[] {
    const shortlist = new Shortlist(length);
    for (const { segment, factors } of this.searchable) {
      const posted = postedIn(segment, terms);
      const { scores, reaching } = scoreChunks(segment, factors, posted, shortlist.floor);
      for (const chunk of reaching) {
        if (factors[chunk]) shortlist.offer(segment, chunk, scores[chunk] ?? 0);
      }
    }
    return shortlist.finish();
  }

  /** Those of the chunks that are visible, with no score yet. */
  private named(chunkIds: Set<string>): Scored[] {
    const found: Scored[] = [];
    for (const { segment, factors } of this.searchable) {
      segment.chunkIds.forEach((chunkId, chunk) => {
        if (chunkIds.has(chunkId) && factors[chunk]) found.push(scored(segment, chunk, 0));
      });
    }
    return found;
  }

  private complete(all: Scored[], unread: SearchTerm[], terms: SearchTerm[]): void {
    for (const { segment, factors } of this.searchable) {
      const within = all.filter((each) => each.segment === segment);
      if (within.length === 0) continue;
      const [unreadHere, termsHere] = [postedIn(segment, unread), postedIn(segment, terms)];
      for (const each of within) {
        const { chunk, document } = each;
        each.score += scoreChunk(segment, chunk, factors[chunk] ?? 0, unreadHere);
        each.documentScore =
          within.find((other) => other.document === document)?.documentScore ||
          scoreDocument(segment, document, termsHere, this.averageDocument);
      }
    }
  }
}
