import type { Concept } from '../query/query.js';
import type { Hit, TermsOffset } from '../sparse/sparse-index.js';
import { TermMap } from './term-map.js';

/** Which concepts of a question some text holds, one bit each. */
export interface Match {
  exact: number;
  /** With synonyms. */
  loose: number;
  /** The share of the text's own terms that the question has. */
  precision: number;
  /** Concepts that follow one another as they do in the question. */
  phrased: number;
}

export const NO_MATCH: Match = { exact: 0, loose: 0, precision: 0, phrased: 0 };

/** Terms this close together count as a phrase. */
const PHRASE_REACH = 2;

export class Matcher {
  private readonly bitsById = new TermMap<{ exact: number; loose: number }>();

  constructor(concepts: Concept[]) {
    concepts.forEach(({ forms }, concept) => {
      forms.forEach(({ id }, form) => {
        const bits = this.bitsById.get(id) ?? { exact: 0, loose: 0 };
        if (form === 0) bits.exact |= 1 << concept;
        bits.loose |= 1 << concept;
        this.bitsById.set(id, bits);
      });
    });
  }

  match({ runs }: Hit, run: TermsOffset): Match {
    const length = runs[run] ?? 0;
    let exact = 0;
    let loose = 0;
    let phrased = 0;
    let matched = 0;
    let last = 0;
    let lastAt = 0;
    for (let at = 1; at <= length; at++) {
      const bits = this.bitsById.get(runs[run + at] ?? 0);
      if (!bits) continue;
      loose |= bits.loose;
      matched += bits.exact ? 1 : 0.5;
      if (!bits.exact) continue;
      exact |= bits.exact;
      const follows = ((last << 1) | (last << 2)) & bits.exact;
      if (follows && at - lastAt <= PHRASE_REACH) phrased |= last | bits.exact;
      last = bits.exact;
      lastAt = at;
    }
    return loose === 0 ? NO_MATCH : { exact, loose, precision: matched / length, phrased };
  }
}
