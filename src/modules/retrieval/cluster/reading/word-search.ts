import { LRUCache } from 'lru-cache';
import { HOUR } from '../../../../common/durations.js';
import { placeOfChunk } from '../../../corpus/index.js';
import { documentGain, lengthFactorOf, scoreChunk } from '../../sparse/bm25f.js';
import { shortlistLength } from '../../sparse/posting-budget.js';
import { firstFrom, postedIn } from '../../sparse/postings.js';
import { readHit } from '../../sparse/read-hit.js';
import { CHUNK, type Segment } from '../../sparse/segment.js';
import { byTotal, type Scored } from '../../sparse/shortlist.js';
import type { Hit, SearchTerm } from '../../sparse/sparse-index.js';
import { decodeChunk, decodeDocument, type DocumentTerms } from '../entries/payloads.js';
import type { MaskedIndex } from './masked-indexes.js';
import { entriesBy, scoredBy } from './term-queries.js';

/** The cluster's scores are approximate, so it is asked for this many times the shortlist. */
const MARGIN = 2;

const SHARED_DOCUMENTS = new LRUCache<string, DocumentTerms>({
  maxSize: 16 * 2 ** 20,
  sizeCalculation: ({ ids }) => 2 * ids.byteLength + 500,
  // So that the terms of an erased document leave this process's memory.
  ttl: HOUR,
  ttlAutopurge: true,
});

export interface WordQuery {
  terms: SearchTerm[];
  /** Those of `terms` that draw up the shortlist. */
  rare: SearchTerm[];
  limit: number;
  alsoChunkIds: string[];
}

/**
 * One question's searches by words. The cluster finds likely chunks, and they are scored here from
 * their payloads by the same steps and the same BM25F as `MemoryIndex.search`.
 */
export class WordSearch {
  private readonly found = new Map<string, string[]>();
  /** Each is a segment of one chunk. */
  private readonly chunks = new Map<string, Segment>();
  /** Ranking tells that two hits share a document by the object that they share. */
  private readonly documents = new Map<string, DocumentTerms>();

  constructor(private readonly index: MaskedIndex) {}

  async search({ terms, rare, limit, alsoChunkIds }: WordQuery): Promise<Hit[]> {
    const shortlist = await this.shortlist(rare, shortlistLength(limit));
    const best = this.ranked(shortlist, terms, terms).slice(0, limit);
    const wanted = new Set(alsoChunkIds);
    for (const { chunkId } of best) wanted.delete(chunkId);
    const also = this.ranked(await this.named([...wanted]), terms, terms);
    return [...best, ...also].map((each) => ({
      ...readHit({ ...each, chunk: 0 }),
      position: each.chunk,
    }));
  }

  private async shortlist(terms: SearchTerm[], length: number): Promise<string[]> {
    if (terms.length === 0) return [];
    const query = { bool: { must: scoredBy(terms), filter: this.index.mask.filter } };
    const key = JSON.stringify([query.bool.must, length]);
    const chunkIds = this.found.get(key) ?? (await this.fetchChunks(query, MARGIN * length));
    this.found.set(key, chunkIds);

    const scores = chunkIds.map((chunkId) => this.scoreOf(chunkId, terms));
    const floor = scores.toSorted((one, other) => other - one)[length - 1] ?? 0;
    const reaching = chunkIds.filter((_, at) => (scores[at] ?? 0) >= floor);
    await this.fetchDocuments(reaching);
    return this.ranked(reaching, terms, [])
      .slice(0, length)
      .map(({ chunkId }) => chunkId);
  }

  /** Those of the chunks that are visible. */
  private async named(chunkIds: string[]): Promise<string[]> {
    const unknown = chunkIds.filter((chunkId) => !this.chunks.has(chunkId));
    if (unknown.length > 0) await this.fetchChunks(this.withKeys(unknown), unknown.length);
    const visible = chunkIds.filter((chunkId) => this.chunks.has(chunkId));
    await this.fetchDocuments(visible);
    return visible;
  }

  /** Here `chunk` is the chunk's place in its document, which settles ties. */
  private ranked(chunkIds: string[], terms: SearchTerm[], documentTerms: SearchTerm[]) {
    const { length, documents } = this.index.mask;
    const all = chunkIds.map((chunkId): Scored & { chunkId: string } => {
      const { documentVersion, position } = placeOfChunk(chunkId);
      const whole = this.documents.get(documentVersion) as DocumentTerms;
      return {
        chunkId,
        segment: this.chunks.get(chunkId) as Segment,
        document: whole.document,
        chunk: position,
        score: this.scoreOf(chunkId, terms),
        documentScore: scoreWhole(whole, documentTerms, length / documents || 1),
      };
    });
    return all.sort(byTotal);
  }

  private scoreOf(chunkId: string, terms: SearchTerm[]): number {
    const { length, chunks } = this.index.mask;
    const segment = this.chunks.get(chunkId) as Segment;
    const factor = lengthFactorOf(segment.chunks[CHUNK.length] ?? 0, length / chunks || 1);
    return scoreChunk(segment, 0, Math.fround(factor), postedIn(segment, terms));
  }

  private async fetchChunks(query: object, size: number): Promise<string[]> {
    const entries = await this.fetch(query, size);
    for (const [chunkId, payload] of entries)
      this.chunks.set(chunkId, decodeChunk(chunkId, payload));
    return entries.map(([chunkId]) => chunkId);
  }

  private async fetchDocuments(chunkIds: string[]): Promise<void> {
    const unknown: string[] = [];
    for (const version of new Set(chunkIds.map((id) => placeOfChunk(id).documentVersion))) {
      const known = this.documents.get(version) ?? SHARED_DOCUMENTS.get(version);
      if (known) this.documents.set(version, known);
      else unknown.push(version);
    }
    if (unknown.length === 0) return;
    for (const [version, payload] of await this.fetch(this.withKeys(unknown), unknown.length)) {
      const document = decodeDocument(version, payload);
      this.documents.set(version, document);
      SHARED_DOCUMENTS.set(version, document);
    }
  }

  private async fetch(query: object, size: number): Promise<[key: string, payload: string][]> {
    const [reply] = await this.index.search([entriesBy(query, size)]);
    return reply?.hits.hits.map(({ fields }) => [fields.key[0], fields.payload?.[0] ?? '']) ?? [];
  }

  private withKeys(keys: string[]): object {
    return { bool: { filter: [{ terms: { key: keys } }, this.index.mask.filter] } };
  }
}

/** The BM25 of a document as a whole. */
function scoreWhole(
  { document, ids, uses }: DocumentTerms,
  terms: SearchTerm[],
  averageLength: number,
): number {
  let score = 0;
  for (const { weight, forms } of terms) {
    let count = 0;
    for (const { id, strength } of forms) {
      const at = firstFrom(ids, id, 0, ids.length);
      if (ids[at] === id) count += strength * strength * (uses[at] ?? 0);
    }
    score += documentGain(weight, count, document.length, averageLength);
  }
  return score;
}
