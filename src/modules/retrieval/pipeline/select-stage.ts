import type { RankedUnit, Ranking } from '../ranking/rank.js';
import type { Weights } from '../ranking/weights.js';
import type { Reranking } from './rerank-stage.js';
import type { Excerpt, SearchModels } from './search-models.js';
import { adaptiveTopK, rerankByStage } from './stage.js';
import { unitText } from './unit-text.js';

const DEPTH = { min: 4, max: 24, tailProbability: 0.02 };
/** Cosines of one query differ by a few hundredths. This gives them the range of the others. */
const COSINE_SCALE = 20;

interface ScoredUnit {
  unit: RankedUnit;
  relevance: number;
  role: Reranking['role'];
  cosine: number;
  /** How much of the question the best unit covers, less a half. */
  cover: number;
}

const FEATURES = {
  fused: ({ unit }) => Math.log(unit.probability + Number.MIN_VALUE),
  fusedWhereCovered: ({ unit, cover }) => cover * Math.log(unit.probability + Number.MIN_VALUE),
  relevance: ({ relevance, role }) => (role === 'english' ? 0 : relevance),
  relevanceWhereCovered: ({ relevance, cover }) => cover * relevance,
  englishRelevance: ({ relevance, role }) => (role === 'english' ? relevance : 0),
  unitMeaning: ({ cosine }) => COSINE_SCALE * cosine,
  unitMeaningWhereCovered: ({ cosine, cover }) => cover * COSINE_SCALE * cosine,
  // An embedder finds a short text under a heading nearer than it deserves.
  unitLength: ({ unit: { candidate }, cosine }) =>
    cosine && Math.log(candidate.unit.end - candidate.unit.start),
} satisfies Record<string, (scored: ScoredUnit) => number>;

export const SELECTION_FEATURE_NAMES = Object.keys(FEATURES);
const IN_ORDER = Object.values(FEATURES);

export interface Shortlist {
  units: RankedUnit[];
  /** Of the query and each unit, by the unit's row. Empty where no embedder took part. */
  cosines: Map<number, number>;
}

/** Has the embedder compare the query with the likeliest units of some chunks. */
export async function shortlistUnits(
  query: string,
  ranking: Ranking,
  chunks: Excerpt[],
  models: SearchModels,
): Promise<Shortlist> {
  const documents = new Map(chunks.map(({ chunkId, document }) => [chunkId, document]));
  const inChunks = ranking.units.flatMap((unit) => {
    const { chunkId } = unit.candidate.chunk.hit;
    const document = documents.get(chunkId);
    return document ? { unit, chunkId, document, probability: unit.probability } : [];
  });
  const chosen = adaptiveTopK(inChunks, DEPTH);
  const excerpts = chosen.map(({ unit: { candidate }, chunkId, document }) => ({
    chunkId,
    span: candidate.unit,
    document,
    text: unitText(document, candidate.unit),
  }));
  const cosines = excerpts.length > 0 ? await models.similarity(query, excerpts) : null;
  const units = chosen.map(({ unit }) => unit);
  return { units, cosines: new Map(cosines?.map((cosine, at) => [units[at]?.row ?? -1, cosine])) };
}

/** Ranks the shortlisted units again, by what the scorer and the embedder made of them. */
export function select(
  ranking: Ranking,
  { units, cosines }: Shortlist,
  { relevance, role }: Reranking,
  weights: Weights,
): Ranking {
  if (cosines.size === 0 && !role) return ranking;
  const features = units.map((unit): [number, number[]] => {
    const scored = {
      unit,
      role,
      relevance: relevance.get(unit.candidate.chunk.hit.chunkId) ?? 0,
      cosine: cosines.get(unit.row) ?? 0,
      cover: ranking.cover - 0.5,
    };
    return [unit.row, IN_ORDER.map((feature) => feature(scored))];
  });
  return rerankByStage(ranking, {
    names: SELECTION_FEATURE_NAMES,
    weights: weights.selection,
    features: new Map(features),
  });
}
