import type { Ranking } from '../ranking/rank.js';
import { WEIGHTS } from '../ranking/weights.js';
import type { WordIndex } from '../search-index.js';
import type { SparseIndex } from '../sparse/sparse-index.js';
import type { Understanding } from '../understanding/understanding.js';
import { decide, type Decision } from './decide-stage.js';
import { fuse } from './fuse-stage.js';
import { chunksToRerank, rerank } from './rerank-stage.js';
import type { ModelResult } from './model-signals.js';
import { type Queries, queriesOf } from './queries.js';
import type { DocumentLoader, SearchModels } from './search-models.js';
import { chunkIdsOf, poolCandidates, type Search, searchByWords } from './search-stage.js';
import { select, shortlistUnits } from './select-stage.js';

export interface PipelineInputs {
  /** Already narrowed to what the caller may read. */
  index: WordIndex;
  load: DocumentLoader;
  models: SearchModels;
}

/** What the stages made of a question. */
export interface PipelineResult {
  queries: Queries;
  ranking: Ranking;
  /** Null where no model took part. */
  byModels: ModelResult | null;
  decision: Decision;
}

/** The path of a question, from its words to ranked units and the chance that they answer it. */
export async function runPipeline(
  understanding: Understanding,
  { index, load, models }: PipelineInputs,
  weights = WEIGHTS,
): Promise<PipelineResult> {
  const queries = queriesOf(understanding);
  const [query] = queries.texts;
  const byWords = await index.read((words) => searchByWords(queries, words, weights));
  const nearest = await models.nearest(queries.texts, chunkIdsOf(byWords));
  const { searches, fusion } = await index.read((words) => {
    const searches = poolCandidates(byWords, nearest, words);
    return { searches, fusion: fuse(searches, queries, words, weights) };
  });
  const chunks = await chunksToRerank(fusion.ranking, load);
  const [reranking, shortlist] = await Promise.all([
    rerank(query, chunks, models),
    shortlistUnits(query, fusion.ranking, chunks, models),
  ]);
  const ranking = select(fusion.ranking, shortlist, reranking, weights);

  const [{ meaning }] = searches as [Search];
  const tookPart = meaning.isKnown || reranking.role !== null;
  const byModels = tookPart
    ? { meaning, reranking, cosines: shortlist.cosines, areDefaults: models.areDefaults }
    : null;
  const decision = decide({ ...fusion, queries, ranking, index, byModels }, weights);
  return { queries, ranking, byModels, decision };
}

/** The same path without the stages that need a model, as one step of `WordIndex.read`. */
export function runByWords(
  understanding: Understanding,
  index: SparseIndex,
  weights = WEIGHTS,
): PipelineResult {
  const queries = queriesOf(understanding);
  const searches = poolCandidates(searchByWords(queries, index, weights), [], index);
  const fusion = fuse(searches, queries, index, weights);
  const decision = decide({ ...fusion, queries, index, byModels: null }, weights);
  return { queries, ranking: fusion.ranking, byModels: null, decision };
}
