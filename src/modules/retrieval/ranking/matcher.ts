import type { Concept } from '../query/query.js';

/** Which concepts of a question some text holds, one bit each. */
export interface Match {
  exact: number;
  /** With synonyms. */
  loose: number;
  /** The share of the text's own terms that the question has. */
  precision: number;
}

export const NO_MATCH: Match = { exact: 0, loose: 0, precision: 0 };

/** Terms this close together count as a phrase. */
const PHRASE_REACH = 2;
const WINDOW = 8;
const FILTER_MASK = 1023;

export class Matcher {
  private readonly bitsById = new Map<number, { exact: number; loose: number }>();
  /** Turns nearly every other term away before the map is asked. */
  private readonly filter = new Uint8Array(FILTER_MASK + 1);
  readonly shares: number[];

  constructor(concepts: Concept[]) {
    const total = concepts.reduce((sum, { weight }) => sum + weight, 0);
    this.shares = concepts.map(({ weight }) => weight / total);
    concepts.forEach(({ forms }, concept) => {
      forms.forEach(({ id }, form) => {
        const bits = this.bitsById.get(id) ?? { exact: 0, loose: 0 };
        if (form === 0) bits.exact |= 1 << concept;
        bits.loose |= 1 << concept;
        this.bitsById.set(id, bits);
        this.filter[id & FILTER_MASK] = 1;
      });
    });
  }

  match(terms: Int32Array): Match {
    if (terms.length === 0) return NO_MATCH;
    let [exact, loose, matched] = [0, 0, 0];
    for (let at = 0; at < terms.length; at++) {
      const bits = this.bitsOf(terms[at]);
      if (!bits) continue;
      exact |= bits.exact;
      loose |= bits.loose;
      matched += bits.exact ? 1 : 0.5;
    }
    return { exact, loose, precision: matched / terms.length };
  }

  /** The concepts that follow one another as in the question, and the best share in one window. */
  closeness(terms: Int32Array): { phrased: number; window: number } {
    let phrased = 0;
    let window = 0;
    const seen: { at: number; bits: number }[] = [];
    for (let at = 0; at < terms.length; at++) {
      const bits = this.bitsOf(terms[at])?.exact;
      if (!bits) continue;
      let near = bits;
      for (let back = seen.length - 1; back >= 0; back--) {
        const earlier = seen[back];
        if (!earlier || at - earlier.at >= WINDOW) break;
        near |= earlier.bits;
        const follows = ((earlier.bits << 1) | (earlier.bits << 2)) & bits;
        if (follows && at - earlier.at <= PHRASE_REACH) phrased |= earlier.bits | bits;
      }
      window = Math.max(window, this.share(near));
      seen.push({ at, bits });
    }
    return { phrased, window };
  }

  /** How much of the question's weight some concepts carry, from 0 to 1. */
  share(bits: number, shares = this.shares): number {
    let sum = 0;
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      sum += shares[31 - Math.clz32(rest & -rest)] ?? 0;
    }
    return sum;
  }

  private bitsOf(id = 0) {
    return this.filter[id & FILTER_MASK] ? this.bitsById.get(id) : undefined;
  }
}
