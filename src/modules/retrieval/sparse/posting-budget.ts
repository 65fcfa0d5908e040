import type { SearchTerm, SparseIndex } from './sparse-index.js';

/**
 * A question's rarer terms draw up a shortlist, within a budget of postings. Its commonest terms
 * and whole documents are then scored for the shortlist alone.
 */
const SHORTLIST_FACTOR = 2.5;
const MIN_BUDGET = 6000;
const BUDGET_PER_CHUNK = 0.25;
const ALWAYS_READ = 2;

export function shortlistLength(limit: number): number {
  return Math.ceil(SHORTLIST_FACTOR * limit);
}

/** The rarest terms that fit the budget, and the rest. */
export function withinBudget(
  terms: SearchTerm[],
  index: SparseIndex,
): [SearchTerm[], SearchTerm[]] {
  const costed = terms
    .map((term) => ({
      term,
      cost: term.forms.reduce((sum, { id }) => sum + index.chunksWith(id), 0),
    }))
    .sort((one, other) => other.term.weight / other.cost - one.term.weight / one.cost);
  const budget = Math.max(MIN_BUDGET, BUDGET_PER_CHUNK * index.chunkCount);
  let spent = 0;
  const fitting = costed.filter(({ cost }) => (spent += cost) <= budget).length;
  const inOrder = costed.map(({ term }) => term);
  const rare = inOrder.splice(0, Math.max(ALWAYS_READ, fitting));
  return [rare, inOrder];
}
