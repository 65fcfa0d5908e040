import type {
  PassageExplanationView,
  RankingFactorView,
  SearchTermView,
} from '../api/explanation.views.js';
import type { Query } from '../query/query.js';
import { FEATURE_NAMES } from '../ranking/features.js';
import { MODEL } from '../ranking/model.js';
import type { RankedUnit, Ranking } from '../ranking/rank.js';

const FACTORS_SHOWN = 8;

export const rounded = (value: number) => Number(value.toPrecision(3));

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
  ranking: Ranking,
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
    factors: factorsOf(ranking, row),
  };
}

function factorsOf({ features, units }: Ranking, row: number): RankingFactorView[] {
  return FEATURE_NAMES.map((name, column) => {
    const valueAt = (at: number) => features[at * FEATURE_NAMES.length + column] ?? 0;
    const mean = units.reduce((sum, unit) => sum + valueAt(unit.row), 0) / units.length;
    const contribution = (MODEL.ranker[column] ?? 0) * (valueAt(row) - mean);
    return { name, value: rounded(valueAt(row)), contribution: rounded(contribution) };
  })
    .filter(({ contribution }) => Math.abs(contribution) >= 0.01)
    .sort((one, other) => Math.abs(other.contribution) - Math.abs(one.contribution))
    .slice(0, FACTORS_SHOWN);
}
