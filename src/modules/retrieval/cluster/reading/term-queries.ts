import type { SearchTerm } from '../../sparse/sparse-index.js';
import { type Figure, markOf } from '../entries/word-entries.js';

/** A query may have 1,024 clauses by default. */
export const MAX_CLAUSES = 1000;

/** Matches the chunks that hold a term, and scores them by `weight` times its saturated count. */
export function holding(id: number, weight = 1): object {
  return { rank_feature: { field: `terms.${markOf('chunks', id)}`, linear: {}, boost: weight } };
}

/** Matches as many chunks as the term's figure. */
export function countedFor(figure: Figure, id: number): object {
  return figure === 'chunks' ? holding(id) : { term: { marks: markOf(figure, id) } };
}

/** Of a word and its synonyms, only the one that scores best in a chunk counts there. */
export function scoredBy(terms: SearchTerm[]): object {
  const should = terms.map(({ weight, forms }) => {
    const queries = forms
      .slice(0, MAX_CLAUSES / terms.length)
      .map(({ id, strength }) => holding(id, weight * strength));
    return queries.length === 1 ? queries[0] : { dis_max: { queries } };
  });
  return { bool: { should } };
}

/** A search that gives each entry's key and payload. */
export function entriesBy(query: object, size: number): object {
  const fields = { stored_fields: '_none_', docvalue_fields: ['key', 'payload'] };
  return { query, size, track_total_hits: false, ...fields };
}
