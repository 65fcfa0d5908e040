import type { Concept } from '../query/query.js';
import type { Hit, TermsOffset, SparseIndex } from '../sparse/sparse-index.js';
import type { Candidate } from './candidates.js';
import type { Shares } from './shares.js';
import { TermMap } from './term-map.js';

const CHUNKS_CONSULTED = 16;
/** Where no term stands out by this much, none is taken for closely related. */
const CLEAR_LIFT = 3;

/**
 * Terms that the question lacks and its best matches keep using. Someone who describes a setting
 * in their own words finds passages that name it, and that name leads to its definition.
 */
export class RelatedTerms {
  private readonly strengths = new TermMap<number>();

  constructor(concepts: Concept[], candidates: Candidate[], weight: Shares, index: SparseIndex) {
    const asked = new Set<number>();
    for (const { forms } of concepts) for (const { id } of forms) asked.add(id);
    const lifts: { id: number; lift: number }[] = [];
    let highest = CLEAR_LIFT;
    for (const { id, chunks, support } of repeatedIn(bestOfEachChunk(candidates, weight))) {
      if (asked.has(id)) continue;
      const surprise = chunks / CHUNKS_CONSULTED / (index.chunksWith(id) / index.chunkCount);
      if (surprise <= 1) continue;
      const lift = Math.sqrt(support * (1 - 1 / chunks)) * Math.log(surprise);
      lifts.push({ id, lift });
      highest = Math.max(highest, lift);
    }
    for (const { id, lift } of lifts) this.strengths.set(id, (lift / highest) ** 2);
  }

  /** How related the most related of some terms is, from 0 to 1. */
  strongestIn({ runs }: Hit, run: TermsOffset): number {
    let strongest = 0;
    for (let at = run + (runs[run] ?? 0); at > run; at--) {
      const strength = this.strengths.get(runs[at] ?? 0);
      if (strength !== undefined && strength > strongest) strongest = strength;
    }
    return strongest;
  }
}

interface Consulted {
  candidate: Candidate;
  score: number;
}

interface Use {
  id: number;
  chunks: number;
  support: number;
  last: Candidate;
}

/** Candidates come chunk by chunk. */
function bestOfEachChunk(candidates: Candidate[], weight: Shares): Consulted[] {
  const best: Consulted[] = [];
  for (const candidate of candidates) {
    const { chunk, loose, own } = candidate;
    if (chunk.rank >= CHUNKS_CONSULTED) break;
    const score = weight.of(loose) + weight.of(own.exact) / 2 + chunk.relativeScore;
    if (score > (best[chunk.rank]?.score ?? 0)) best[chunk.rank] = { candidate, score };
  }
  return Object.values(best);
}

/** The terms that more than one of them uses. */
function repeatedIn(consulted: Consulted[]): Use[] {
  const highest = Math.max(...consulted.map(({ score }) => score));
  const uses = new TermMap<Use>();
  const repeated: Use[] = [];
  for (const { candidate, score } of consulted) {
    const support = Math.exp(score - highest);
    const { runs, heading } = candidate.chunk.hit;
    for (const run of [candidate.unit.terms, candidate.unit.subject, heading]) {
      for (let at = run + (runs[run] ?? 0); at > run; at--) {
        const id = runs[at] ?? 0;
        const use = uses.get(id);
        if (!use) uses.set(id, { id, chunks: 1, support, last: candidate });
        else if (use.last !== candidate) {
          if (++use.chunks === 2) repeated.push(use);
          use.support += support;
          use.last = candidate;
        }
      }
    }
  }
  return repeated;
}
