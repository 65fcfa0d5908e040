import { lengthFactorsOf, scoreChunk, scoreChunks, scoreDocument } from './bm25f.js';
import { type MaskedSegment, visibleDocuments } from './masked-segment.js';
import { postedIn, postingsOf } from './postings.js';
import { readHit } from './read-hit.js';
import { CHUNK, HITS, type Segment } from './segment.js';
import { byTotal, type Scored, scored, Shortlist } from './shortlist.js';
import type { Hit, SearchTerm, SparseIndex, TermStatistics } from './sparse-index.js';

/**
 * A question's rarer terms draw up a shortlist, within a budget of postings. Its commonest terms
 * and whole documents are then scored for the shortlist alone.
 */
const SHORTLIST_FACTOR = 2.5;
const LEAST_BUDGET = 6000;
const BUDGET_PER_CHUNK = 0.25;
const ALWAYS_READ = 2;
/** Counting a term reads all its postings, and questions keep coming back to the same terms. */
const TERMS_REMEMBERED = 4000;

/** Its results depend only on the visible documents, never on how they are split into segments. */
export class MemoryIndex implements SparseIndex {
  readonly chunkCount: number = 0;
  readonly documentCount: number = 0;
  private readonly averageDocument: number;
  private readonly searchable: { segment: Segment; factors: Float32Array }[];
  private readonly counted = new Map<number, TermStatistics>();

  constructor(readonly parts: MaskedSegment[]) {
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
    const [rare, common] = this.withinBudget(terms);
    const shortlist = new Shortlist(Math.ceil(SHORTLIST_FACTOR * limit));
    const wanted = new Set(alsoChunkIds);
    const also: Scored[] = [];
    for (const { segment, factors } of this.searchable) {
      const posted = postedIn(segment, rare);
      const { scores, reaching } = scoreChunks(segment, factors, posted, shortlist.floor);
      for (const chunk of reaching) {
        if (factors[chunk]) shortlist.offer(segment, chunk, scores[chunk] ?? 0);
      }
      if (wanted.size === 0) continue;
      segment.chunkIds.forEach((chunkId, chunk) => {
        if (wanted.has(chunkId) && factors[chunk])
          also.push(scored(segment, chunk, scores[chunk] ?? 0));
      });
    }
    const listed = shortlist.finish();
    this.complete([...listed, ...also], common, terms);
    const best = listed.sort(byTotal).slice(0, limit);
    const isNew = (one: Scored) =>
      !best.some((other) => other.segment === one.segment && other.chunk === one.chunk);
    return [...best, ...also.filter(isNew).sort(byTotal)].map(readHit);
  }

  /** The rarest terms that fit the budget, and the rest. */
  private withinBudget(terms: SearchTerm[]): [SearchTerm[], SearchTerm[]] {
    const costed = terms
      .map((term) => ({
        term,
        cost: term.forms.reduce((sum, { id }) => sum + this.statistics(id).chunks, 0),
      }))
      .sort((one, other) => other.term.weight / other.cost - one.term.weight / one.cost);
    const budget = Math.max(LEAST_BUDGET, BUDGET_PER_CHUNK * this.chunkCount);
    let spent = 0;
    const fitting = costed.filter(({ cost }) => (spent += cost) <= budget).length;
    const inOrder = costed.map(({ term }) => term);
    const rare = inOrder.splice(0, Math.max(ALWAYS_READ, fitting));
    return [rare, inOrder];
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

function count({ segment, visible }: MaskedSegment, id: number, into: TermStatistics): void {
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
