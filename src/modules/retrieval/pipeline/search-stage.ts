import type { DenseList } from '../dense/dense-lists.js';
import { type Query, readQuery } from '../query/query.js';
import { FIRST_STAGE_CHUNKS } from '../ranking/rank.js';
import type { Weights } from '../ranking/weights.js';
import type { Hit, SparseIndex } from '../sparse/sparse-index.js';
import { DenseSimilarity } from './dense-similarity.js';
import type { Queries } from './queries.js';

/** What one query found. */
export interface Search {
  query: Query;
  hits: Hit[];
  meaning: DenseSimilarity;
}

/** One search for each query, in their order. */
export function searchByWords({ texts }: Queries, index: SparseIndex, weights: Weights): Search[] {
  return texts.map((text) => {
    const query = readQuery(text, index, weights.terms);
    const hits = index.search(query.concepts, FIRST_STAGE_CHUNKS);
    return { query, hits, meaning: new DenseSimilarity([]) };
  });
}

export function chunkIdsOf(searches: Search[]): string[] {
  return searches.flatMap(({ hits }) => hits.map(({ chunkId }) => chunkId));
}

/** Gives each search all the chunks that any found, by words or meaning, scored by its own words. */
export function poolCandidates(
  searches: Search[],
  lists: DenseList[],
  index: SparseIndex,
): Search[] {
  if (searches.length === 1 && lists.length === 0) return searches;
  const nearest = lists.flatMap((list) => list.nearest.map(({ chunkId }) => chunkId));
  const all = [...chunkIdsOf(searches), ...nearest];
  return searches.map(({ query }, at) => ({
    query,
    hits: index.search(query.concepts, FIRST_STAGE_CHUNKS, all),
    meaning: new DenseSimilarity(lists.filter((list) => list.query === at)),
  }));
}
