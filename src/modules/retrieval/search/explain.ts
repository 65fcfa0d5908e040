import type {
  PassageExplanationView,
  RankingFactorView,
  SearchTermView,
} from '../api/explanation.views.js';
import type { PipelineResult } from '../pipeline/pipeline.js';
import type { Stage } from '../pipeline/stage.js';
import type { Query } from '../query/query.js';
import { FEATURE_NAMES } from '../ranking/features.js';
import { WEIGHTS } from '../ranking/weights.js';
import type { RankedUnit, Ranking } from '../ranking/rank.js';

const FACTORS_SHOWN = 8;
/** These carry over an earlier stage's whole score, whose parts are shown. */
const SUMS = ['words', 'wordsWhereCovered', 'fused', 'fusedWhereCovered'];

export const rounded = (value: number) => Number(value.toPrecision(3));
const roundedOrNull = (value?: number) => (value === undefined ? null : rounded(value));

export function explainQuery({ concepts }: Query): SearchTermView[] {
  const total = concepts.reduce((sum, { weight }) => sum + weight, 0);
  return concepts.map(({ term, written, weight, statistics, isCorrected, forms }) => ({
    term,
    weight: rounded(weight / total),
    chunks: statistics.chunks,
    correctedFrom: isCorrected ? written : null,
    synonyms: forms.slice(1).map((form) => form.term),
  }));
}

export function explainUnit(
  { ranking, byModels }: PipelineResult,
  { candidate, row }: RankedUnit,
): PassageExplanationView {
  const { own, context, exact, loose, chunk } = candidate;
  const termsOf = (bits: number) =>
    ranking.query.concepts.filter((_, at) => (bits >>> at) & 1).map(({ term }) => term);
  return {
    firstStageRank: chunk.rank + 1,
    firstStageScore: rounded(chunk.hit.score),
    matchedTerms: termsOf(own.exact),
    contextTerms: termsOf(context & ~own.exact),
    synonymTerms: termsOf(loose & ~exact),
    nearness: roundedOrNull(byModels?.meaning.standardScore(chunk.hit.chunkId)),
    relevance: roundedOrNull(byModels?.reranking.relevance.get(chunk.hit.chunkId)),
    factors: factorsOf(ranking, row),
  };
}

function factorsOf({ features, units, stages }: Ranking, row: number): RankingFactorView[] {
  const width = FEATURE_NAMES.length;
  const ofWords = units.map((unit): [number, number[]] => [
    unit.row,
    Array.from(features.subarray(unit.row * width, (unit.row + 1) * width)),
  ]);
  return [{ names: FEATURE_NAMES, weights: WEIGHTS.words, features: new Map(ofWords) }, ...stages]
    .flatMap((stage) => factorsIn(stage, row))
    .filter(({ name, contribution }) => !SUMS.includes(name) && Math.abs(contribution) >= 0.01)
    .sort((one, other) => Math.abs(other.contribution) - Math.abs(one.contribution))
    .slice(0, FACTORS_SHOWN);
}

function factorsIn({ names, weights, features }: Stage, row: number): RankingFactorView[] {
  const all = [...features.values()];
  return (features.get(row) ?? []).map((value, column) => {
    const mean = all.reduce((sum, values) => sum + (values[column] ?? 0), 0) / all.length;
    const contribution = (weights[column] ?? 0) * (value - mean);
    return {
      name: names[column] ?? '',
      value: rounded(value),
      contribution: rounded(contribution),
    };
  });
}
