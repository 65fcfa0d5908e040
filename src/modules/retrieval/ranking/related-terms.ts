import type { Concept } from '../query/query.js';
import type { SparseIndex } from '../sparse/sparse-index.js';
import type { Candidate, ChunkMatch } from './candidates.js';
import type { Shares } from './shares.js';

const CHUNKS_CONSULTED = 16;
const FILTER_MASK = 1023;
/** Where no term stands out by this much, none is taken for closely related. */
const CLEAR_LIFT = 3;

/**
 * Terms that the question lacks and its best matches keep using. Someone who describes a setting
 * in their own words finds passages that name it, and that name leads to its definition.
 */
export class RelatedTerms {
  private readonly strengths = new Map<number, number>();
  private readonly filter = new Uint8Array(FILTER_MASK + 1);

  constructor(concepts: Concept[], candidates: Candidate[], weight: Shares, index: SparseIndex) {
    const uses = usesIn(bestOfEachChunk(candidates, weight));
    for (const { id } of concepts.flatMap(({ forms }) => forms)) uses.delete(id);
    const lifts: [number, number][] = [];
    for (const [id, { chunks, support }] of uses) {
      if (chunks < 2) continue;
      const surprise = chunks / CHUNKS_CONSULTED / (index.statistics(id).chunks / index.chunkCount);
      if (surprise > 1)
        lifts.push([id, Math.sqrt(support * (1 - 1 / chunks)) * Math.log(surprise)]);
    }
    const highest = Math.max(CLEAR_LIFT, ...lifts.map(([, lift]) => lift));
    for (const [id, lift] of lifts) {
      this.strengths.set(id, (lift / highest) ** 2);
      this.filter[id & FILTER_MASK] = 1;
    }
  }

  /** How related the most related of some terms is, from 0 to 1. */
  strongestIn(terms: Int32Array): number {
    let strongest = 0;
    for (let at = 0; at < terms.length; at++) {
      const id = terms[at] ?? 0;
      if (this.filter[id & FILTER_MASK])
        strongest = Math.max(strongest, this.strengths.get(id) ?? 0);
    }
    return strongest;
  }
}

interface Consulted {
  candidate: Candidate;
  score: number;
}

function bestOfEachChunk(candidates: Candidate[], weight: Shares): Consulted[] {
  const best = new Map<ChunkMatch, Consulted>();
  for (const candidate of candidates) {
    const { chunk, loose, own } = candidate;
    if (chunk.rank >= CHUNKS_CONSULTED) break;
    const score = weight.of(loose) + weight.of(own.exact) / 2 + chunk.relativeScore;
    if (score > (best.get(chunk)?.score ?? 0)) best.set(chunk, { candidate, score });
  }
  return [...best.values()];
}

function usesIn(consulted: Consulted[]) {
  const highest = Math.max(...consulted.map(({ score }) => score));
  const uses = new Map<number, { chunks: number; support: number; last: Candidate }>();
  for (const { candidate, score } of consulted) {
    const support = Math.exp(score - highest);
    for (const terms of [
      candidate.unit.terms,
      candidate.unit.subject,
      candidate.chunk.hit.heading,
    ]) {
      for (const id of terms) {
        const use = uses.get(id);
        if (!use) uses.set(id, { chunks: 1, support, last: candidate });
        else if (use.last !== candidate) {
          use.chunks++;
          use.support += support;
          use.last = candidate;
        }
      }
    }
  }
  return uses;
}
