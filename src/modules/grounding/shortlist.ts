import { analyse, type Evidence, overlaps, type Place } from '../retrieval/index.js';
import type { Candidate } from './candidates.js';
import type { Judge } from './judge.js';
import { premiseOf } from './premise.js';

/**
 * The scorer reads this many of the best sentences by term score, and the sentences of as many of
 * the search's best spans.
 */
const SHORTLIST = 5;

/** The sentences of prose that are most nearly about a statement, best first. With no model, none. */
export async function mostRelevant(
  statement: string,
  candidates: Candidate[],
  { spans }: Evidence,
  judge: Judge,
): Promise<Place[]> {
  if (!judge.hasModel) return [];
  const prose = candidates.filter(({ isCode }) => !isCode);
  const bestSpans = spans.slice(0, SHORTLIST);
  const shortlist = sortedBy(prose, termScores(statement, prose)).filter(
    (place, rank) => rank < SHORTLIST || bestSpans.some((span) => overlaps(span, place)),
  );
  const scores: (number | null)[] = [];
  for (const place of shortlist) scores.push(await judge.relevance(statement, premiseOf([place])));
  return scores.every((score) => score !== null) ? sortedBy(shortlist, scores) : shortlist;
}

/** Scores each place by the inverse document frequency of the statement's terms that it holds. */
function termScores(statement: string, places: Place[]): number[] {
  const termsOf = places.map((place) => new Set(analyse(premiseOf([place]))));
  const weighted = [...new Set(analyse(statement))].map((term) => {
    const frequency = termsOf.filter((terms) => terms.has(term)).length;
    return { term, weight: Math.log((places.length + 1) / (frequency + 0.5)) };
  });
  return termsOf.map((terms) =>
    weighted.reduce((sum, { term, weight }) => sum + (terms.has(term) ? weight : 0), 0),
  );
}

function sortedBy(places: Place[], scores: number[]): Place[] {
  return places
    .map((place, at) => ({ place, score: scores[at] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .map(({ place }) => place);
}
