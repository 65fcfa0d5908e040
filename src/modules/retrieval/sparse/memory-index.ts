import { type AverageLengths, BM25, scoreSegment, type SegmentScores } from './bm25f.js';
import { type MaskedSegment, readChunk } from './masked-segment.js';
import { CHUNK, HITS, postingsOf, type Segment } from './segment.js';
import type { Hit, SearchTerm, SparseIndex, TermStatistics } from './sparse-index.js';

interface Scored {
  segment: Segment;
  scores: SegmentScores;
  chunk: number;
  total: number;
}

/** Counting a term reads all its postings, and questions keep coming back to the same terms. */
const TERMS_REMEMBERED = 4000;

/** Its results depend only on the visible documents, never on how they are split into segments. */
export class MemoryIndex implements SparseIndex {
  readonly chunkCount: number = 0;
  readonly documentCount: number = 0;
  private readonly average: AverageLengths;
  private readonly counted = new Map<number, TermStatistics>();

  constructor(readonly parts: MaskedSegment[]) {
    let length = 0;
    for (const { segment, visible } of parts) {
      for (const document of segment.documents.filter((_, at) => visible[at])) {
        this.documentCount++;
        this.chunkCount += document.chunkCount;
        length += document.length;
      }
    }
    this.average = {
      chunk: length / this.chunkCount || 1,
      document: length / this.documentCount || 1,
    };
  }

  statistics(id: number): TermStatistics {
    const remembered = this.counted.get(id);
    if (remembered) return remembered;
    const statistics = { chunks: 0, documents: 0, repeated: 0, labelled: 0 };
    for (const part of this.parts) count(part, id, statistics);
    if (this.counted.size >= TERMS_REMEMBERED) this.counted.clear();
    if (statistics.chunks > 0) this.counted.set(id, statistics);
    return statistics;
  }

  search(terms: SearchTerm[], limit: number, alsoChunkIds: string[] = []): Hit[] {
    const best: Scored[] = [];
    const wanted = new Set(alsoChunkIds);
    const also: Scored[] = [];
    for (const part of this.parts) {
      const { segment, visible } = part;
      const scores = scoreSegment(part, terms, this.average);
      segment.documents.forEach(({ firstChunk, chunkCount }, document) => {
        if (!visible[document]) return;
        const bonus = BM25.documentShare * (scores.documents[document] ?? 0);
        let floor = best[limit - 1]?.total ?? 0;
        for (let chunk = firstChunk; chunk < firstChunk + chunkCount; chunk++) {
          const score = scores.chunks[chunk] ?? 0;
          const total = score + bonus;
          if (wanted.size > 0 && wanted.has(segment.chunkIds[chunk] ?? '')) {
            also.push({ segment, scores, chunk, total });
          }
          if (score === 0 || total < floor) continue;
          keepBest(best, { segment, scores, chunk, total }, limit);
          floor = best[limit - 1]?.total ?? 0;
        }
      });
    }
    const isNew = (one: Scored) =>
      !best.some((other) => other.segment === one.segment && other.chunk === one.chunk);
    return [...best, ...also.filter(isNew).sort(compare)].map(toHit);
  }
}

function count({ segment, visible }: MaskedSegment, id: number, into: TermStatistics): void {
  const [first, end] = postingsOf(segment, id);
  let previous = -1;
  for (let at = first; at < end; at++) {
    const chunk = segment.postedChunks[at] ?? 0;
    const document = segment.chunks[chunk * CHUNK.width + CHUNK.document] ?? 0;
    if (!visible[document]) continue;
    const hits = segment.postedHits[at] ?? 0;
    into.chunks++;
    if (document !== previous) into.documents++;
    if ((hits & HITS.count) > 1) into.repeated++;
    if (hits & (HITS.subject | HITS.heading)) into.labelled++;
    previous = document;
  }
}

function keepBest(best: Scored[], scored: Scored, limit: number): void {
  const place = best.findLastIndex((other) => compare(other, scored) < 0) + 1;
  best.splice(place, 0, scored);
  if (best.length > limit) best.pop();
}

/** Ties go by name and place, so that the order of indexing changes nothing. */
function compare(one: Scored, other: Scored): number {
  if (one.total !== other.total) return other.total - one.total;
  const [first, second] = [nameOf(one), nameOf(other)];
  return first === second ? one.chunk - other.chunk : first < second ? -1 : 1;
}

function nameOf({ segment, chunk }: Scored): string {
  const document = segment.documents[segment.chunks[chunk * CHUNK.width + CHUNK.document] ?? 0];
  return `${document?.scope ?? ''}/${document?.documentId ?? ''}`;
}

function toHit({ segment, scores, chunk }: Scored): Hit {
  const document = segment.chunks[chunk * CHUNK.width + CHUNK.document] ?? 0;
  return Object.assign(readChunk(segment, chunk), {
    score: scores.chunks[chunk] ?? 0,
    documentScore: scores.documents[document] ?? 0,
  });
}
