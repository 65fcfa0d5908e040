import type { AnalysedQuery } from './analysed-query.js';
import type { Candidate, ChunkMatch } from './candidates.js';
import { COLUMNS } from './features.js';

export interface Scoring {
  /** One row of `FEATURE_NAMES.length` values for each candidate. */
  features: Float32Array;
  /** Each row's sum, by `weights`. */
  scores: Float64Array;
}

export function scoreCandidates(
  candidates: Candidate[],
  analysed: AnalysedQuery,
  weights: number[],
): Scoring {
  const width = COLUMNS.length;
  const features = new Float32Array(candidates.length * width);
  const scores = new Float64Array(candidates.length);
  COLUMNS.forEach(({ cues, feature, isOfChunk }, column) => {
    if (cues && !cues.some((cue) => analysed.cues.has(cue))) return;
    const weight = weights[column] ?? 0;
    let last: ChunkMatch | undefined;
    let value = 0;
    let row = 0;
    for (const candidate of candidates) {
      if (!isOfChunk || candidate.chunk !== last) value = Math.fround(feature(candidate, analysed));
      last = candidate.chunk;
      features[row * width + column] = value;
      scores[row] = (scores[row] ?? 0) + weight * value;
      row++;
    }
  });
  return { features, scores };
}
