import type { Evidence, Passage } from '../../retrieval/index.js';

/** The evidence of one run: what its question found, and what its planner has asked for since. */
export class EvidencePool {
  private merged: Evidence;
  private latest: Passage[] = [];

  constructor(private best: Evidence) {
    this.merged = best;
  }

  get evidence(): Evidence {
    return this.merged;
  }

  /**
   * The evidence with the confidence of the question's own search, which is what the rule-based
   * planner's scores refer to.
   */
  get asRanked(): Evidence {
    return { ...this.merged, confidence: this.best.confidence };
  }

  /** Adds passages, and returns those that were not in the pool. */
  add(passages: Passage[]): Passage[] {
    const known = new Set(this.merged.passages.map(({ chunkId }) => chunkId));
    const fresh = passages.filter(({ chunkId }) => !known.has(chunkId));
    if (fresh.length > 0) this.latest = fresh;
    this.merged = { ...this.merged, passages: [...this.merged.passages, ...fresh] };
    return fresh;
  }

  addSearch({ passages, candidates, confidence }: Evidence): Passage[] {
    const known = new Set(this.merged.candidates.map(({ chunkId }) => chunkId));
    this.merged = {
      ...this.merged,
      candidates: [
        ...this.merged.candidates,
        ...candidates.filter(({ chunkId }) => !known.has(chunkId)),
      ],
      confidence: Math.max(this.merged.confidence, confidence),
    };
    return this.add(passages);
  }

  /**
   * Adds a search for a reviewer's comment. Its ranking replaces the question's unless its
   * confidence is lower.
   */
  addRewording(found: Evidence): void {
    this.addSearch(found);
    if (found.confidence < this.best.confidence) return;
    this.best = found;
    this.merged = { ...this.merged, spans: found.spans, unknownTerms: found.unknownTerms };
  }

  /** At most `limit` passages: the best, and the best of those last asked for. */
  narrowed(limit: number): Evidence {
    const kept = new Set(this.latest.slice(0, Math.ceil(limit / 2)));
    for (const passage of this.merged.passages) if (kept.size < limit) kept.add(passage);
    return { ...this.merged, passages: this.merged.passages.filter((one) => kept.has(one)) };
  }
}
