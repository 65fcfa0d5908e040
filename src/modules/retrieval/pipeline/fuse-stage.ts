import { TRAIT } from '../analysis/traits.js';
import type { Candidate } from '../ranking/candidates.js';
import { type Ranking, rankHits } from '../ranking/rank.js';
import type { Weights } from '../ranking/weights.js';
import type { SparseIndex } from '../sparse/sparse-index.js';
import type { Queries } from './queries.js';
import type { Search } from './search-stage.js';
import { rerankByStage } from './stage.js';

/** Chunks kept after fusion. Keeping more did not improve accuracy. */
const FUSED_CHUNKS = 24;
/** What the best match by words counts for, in standard deviations of nearness by meaning. */
const SPARSE_WEIGHT = 1.5;
/** What the question as it was asked counts for beside a restatement, in choosing chunks. */
const ORIGINAL_QUERY_WEIGHT = 0.25;

/** How well a unit fits one query. */
interface Fit {
  /** The logarithm of its probability by words. */
  words: number;
  meaning: number;
}

interface Fused {
  candidate: Candidate;
  /** The best fit with any restatement, or with the question if it has none. */
  best: Fit;
  asked: Fit;
  /** How much of the first query's weight the best unit covers. */
  cover: number;
  isRewritten: number;
  isFollowUp: number;
  /** How near the query the other chunks of its document are, and those of its section. */
  inDocument: number;
  inSection: number;
}

const FEATURES = {
  words: ({ best }) => best.words,
  wordsWhereCovered: ({ best, cover }) => best.words * (cover - 0.5),
  meaning: ({ best }) => best.meaning,
  meaningWhereCovered: ({ best, cover }) => best.meaning * (cover - 0.5),
  askedWords: (f) => f.isRewritten * (f.asked.words - f.best.words),
  askedMeaning: (f) => f.isRewritten * (f.asked.meaning - f.best.meaning),
  followUpWords: (f) => f.isFollowUp * (f.asked.words - f.best.words),
  followUpMeaning: (f) => f.isFollowUp * (f.asked.meaning - f.best.meaning),
  nearInDocument: (f) => f.inDocument,
  nearInSection: (f) => f.inSection,
  // A chunk that meaning found may share no word with the question, and be right all the same.
  unmatchedUnit: ({ candidate }) => Number(candidate.own.loose === 0),
  opensChunk: ({ candidate: { unit, chunk } }) =>
    Number(chunk.hit.units.find(({ kind }) => kind !== 'heading') === unit),
  unitsInChunk: ({ candidate }) => Math.log(candidate.chunk.hit.units.length),
  advises: ({ candidate }) => Number((candidate.unit.traits & TRAIT.advice) !== 0),
  holdsName: ({ candidate }) => Number((candidate.unit.traits & TRAIT.name) !== 0),
} satisfies Record<string, (fused: Fused) => number>;

export const FUSION_FEATURE_NAMES = Object.keys(FEATURES);
const IN_ORDER = Object.values(FEATURES);

export interface Fusion {
  /** Its query, and what its units match, are the first query's. */
  ranking: Ranking;
  /** The same units in the same rows, by the words of the question as it was asked. */
  asAsked: Ranking;
}

/** Merges the searches into one list of chunks, and ranks every unit in them. */
export function fuse(
  searches: Search[],
  { restatedBy }: Queries,
  index: SparseIndex,
  weights: Weights,
): Fusion {
  const [first] = searches as [Search];
  if (searches.length === 1 && !first.meaning.isKnown) {
    const ranking = rankHits(first.query, first.hits, index, weights);
    return { ranking, asAsked: ranking };
  }
  const chunkIds = bestChunks(searches);
  const rankings = searches.map(({ query, hits }) => {
    const byId = new Map(hits.map((hit) => [hit.chunkId, hit]));
    const inOrder = chunkIds.flatMap((id) => byId.get(id) ?? []);
    return rankHits(query, inOrder, index, weights);
  });
  const [ranking] = rankings as [Ranking];
  const fits = rankings.map((each, at) => fitsOf(each, searches[at] as Search));
  const restated = restatedBy ? fits.slice(0, -1) : fits;
  const support = supportOf(ranking, first);
  const features = new Map<number, number[]>();
  for (const { candidate, row } of ranking.units) {
    const bestOf = (key: keyof Fit) => Math.max(...restated.map((all) => all[row]?.[key] ?? 0));
    const best = { words: bestOf('words'), meaning: bestOf('meaning') };
    const fused = {
      candidate,
      best,
      asked: fits.at(-1)?.[row] ?? best,
      cover: ranking.cover,
      isRewritten: Number(restatedBy === 'rewrite'),
      isFollowUp: Number(restatedBy === 'conversation'),
      ...(support[candidate.chunk.rank] ?? { inDocument: 0, inSection: 0 }),
    };
    features.set(
      row,
      IN_ORDER.map((feature) => feature(fused)),
    );
  }
  const stage = { names: FUSION_FEATURE_NAMES, weights: weights.fusion, features };
  return { ranking: rerankByStage(ranking, stage), asAsked: rankings.at(-1) ?? ranking };
}

function bestChunks(searches: Search[]): string[] {
  const scores = searches.map((search) => {
    const nearness = nearnessIn(search);
    const best = Math.max(...search.hits.map(({ score }) => score)) || 1;
    const scoreOf = (id: string, score: number) => nearness(id) + (SPARSE_WEIGHT * score) / best;
    return new Map(search.hits.map(({ chunkId, score }) => [chunkId, scoreOf(chunkId, score)]));
  });
  const asked = scores.at(-1) ?? new Map<string, number>();
  const restated = scores.length > 1 ? scores.slice(0, -1) : scores;
  return Array.from(asked, ([id, score]) => {
    const best = Math.max(...restated.map((each) => each.get(id) ?? 0));
    return { id, score: ORIGINAL_QUERY_WEIGHT * score + (1 - ORIGINAL_QUERY_WEIGHT) * best };
  })
    .sort((one, other) => other.score - one.score)
    .slice(0, FUSED_CHUNKS)
    .map(({ id }) => id);
}

/** A chunk that still lacks its vector is taken to be as near as the others that were found. */
function nearnessIn({ hits, meaning }: Search): (chunkId: string) => number {
  const known = hits.flatMap(({ chunkId }) => meaning.standardScore(chunkId) ?? []);
  const usual = known.reduce((sum, score) => sum + score, 0) / (known.length || 1);
  return (chunkId) => meaning.standardScore(chunkId) ?? usual;
}

/** By row. */
function fitsOf({ units, hits }: Ranking, search: Search): Fit[] {
  const nearness = nearnessIn(search);
  const meanings = hits.map(({ chunkId }) => nearness(chunkId));
  const fits: Fit[] = [];
  for (const { row, probability, candidate } of units) {
    const meaning = meanings[candidate.chunk.rank] ?? 0;
    fits[row] = { words: Math.log(probability + Number.MIN_VALUE), meaning };
  }
  return fits;
}

/** For each hit. */
function supportOf({ hits }: Ranking, search: Search): Pick<Fused, 'inDocument' | 'inSection'>[] {
  if (!search.meaning.isKnown) return [];
  const nearness = nearnessIn(search);
  const scores = hits.map(({ chunkId }) => nearness(chunkId));
  const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
  return hits.map((hit) => {
    let [inDocument, inSection] = [0, 0];
    hits.forEach((other, at) => {
      if (other === hit || other.document !== hit.document) return;
      inDocument += odds[at] ?? 0;
      if (other.section === hit.section) inSection += odds[at] ?? 0;
    });
    return { inDocument: Math.log1p(inDocument), inSection: Math.log1p(inSection) };
  });
}
