import type { Cues } from '../query/cues.js';
import type { Concept, Query } from '../query/query.js';
import type { SparseIndex } from '../sparse/sparse-index.js';
import type { Candidate } from './candidates.js';
import { RelatedTerms } from './related-terms.js';
import { Shares } from './shares.js';

/** What the features know of the question. */
export interface AnalysedQuery {
  cues: Cues;
  weight: Shares;
  /** With no regard to how rare a concept is. */
  necessity: Shares;
  /** Weighted towards concepts that few of the candidates have. */
  rarityAmongCandidates: Shares;
  names: Shares;
  identifiers: Shares;
  /** The most weight that any candidate covers. */
  bestCover: number;
  related: RelatedTerms;
}

const HYPHENATED_WORD = /^[a-z]+-[a-z]+$/i;

export function analyseQuery(
  query: Query,
  candidates: Candidate[],
  index: SparseIndex,
): AnalysedQuery {
  const { cues, concepts } = query;
  const sharesAmong = (counts: (concept: Concept) => boolean) =>
    new Shares(concepts.map((concept) => (counts(concept) ? concept.weight : 0)));
  const weight = sharesAmong(() => true);
  const rarityAmongCandidates = concepts.map((concept, bit) => {
    let holders = 0;
    for (const { loose } of candidates) holders += (loose >>> bit) & 1;
    return holders && concept.weight * Math.log((candidates.length + 1) / holders);
  });
  return {
    cues,
    weight,
    necessity: new Shares(concepts.map(({ necessity }) => necessity)),
    rarityAmongCandidates: new Shares(rarityAmongCandidates),
    names: sharesAmong(({ isName }) => isName),
    identifiers: sharesAmong(isIdentifier),
    bestCover: candidates.reduce((most, { loose }) => Math.max(most, weight.of(loose)), 0.01),
    related: new RelatedTerms(concepts, candidates, weight, index),
  };
}

function isIdentifier({ kind, written }: Concept): boolean {
  return kind === 'identifier' && !HYPHENATED_WORD.test(written);
}
