import type { MaskedSegment } from './masked-segment.js';
import { postingsOf } from './postings.js';
import { CHUNK, HITS } from './segment.js';
import type { TermStatistics } from './sparse-index.js';

const TERMS_PER_GENERATION = 3000;

/** Counting a term reads all its postings, and questions keep coming back to the same terms. */
export class TermCounts {
  private recent = new Map<number, TermStatistics>();
  /** A term is forgotten once it has gone unused for a whole generation. */
  private earlier = new Map<number, TermStatistics>();

  constructor(private readonly parts: MaskedSegment[]) {}

  of(id: number): TermStatistics {
    const recent = this.recent.get(id);
    if (recent) return recent;
    const statistics = this.earlier.get(id) ?? this.count(id);
    // A typo is tried in hundreds of spellings, which would crowd out the real terms.
    if (statistics.chunks === 0) return statistics;
    if (this.recent.size >= TERMS_PER_GENERATION) {
      this.earlier = this.recent;
      this.recent = new Map();
    }
    this.recent.set(id, statistics);
    return statistics;
  }

  private count(id: number): TermStatistics {
    const statistics = { chunks: 0, documents: 0, repeated: 0, labelled: 0 };
    for (const part of this.parts) countIn(part, id, statistics);
    return statistics;
  }
}

function countIn({ segment, visible }: MaskedSegment, id: number, into: TermStatistics): void {
  const postings = postingsOf(segment, id);
  if (!postings) return;
  let previous = -1;
  for (let at = postings.first; at < postings.end; at++) {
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
