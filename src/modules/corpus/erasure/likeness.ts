import { hashesIn, SKETCH_SIZE } from '../../parsing/index.js';
import { sharesEnough } from '../renames/match-texts.js';

/**
 * What is kept of an erased text's sketch: of each hash, its count of leading zeros and its last
 * 12 bits. Countless pairs of words have each such mark, so the text cannot be read back from it.
 */
export interface Likeness {
  /** It has a mark for each of the text's own hashes with at least this many leading zeros. */
  level: number;
  marks: number[];
}

const MARK_BITS = 12;

/** Wording that the documents which stay have too is `boilerplate`, and tells nothing. */
export function likenessOf(sketch: Uint8Array, boilerplate?: ReadonlySet<number>): Likeness {
  const hashes = hashesIn(sketch);
  // A full sketch says nothing about hashes above its last.
  const last = hashes[SKETCH_SIZE - 1];
  const level = last === undefined ? 0 : Math.clz32(last) + 1;
  const own = hashes.filter((hash) => Math.clz32(hash) >= level && !boilerplate?.has(hash));
  const marks = own.map((hash) => (Math.clz32(hash) << MARK_BITS) | (hash % 2 ** MARK_BITS));
  return { level, marks: [...new Set(marks)].sort((a, b) => a - b) };
}

/** Tells the erased texts that the text with this sketch carries on, by the rule for renames. */
export function resemblesErased(sketch: Uint8Array): (erased: Likeness) => boolean {
  const { level, marks } = likenessOf(sketch);
  const own = new Set(marks);
  return (erased) => {
    const least = Math.max(level, erased.level) << MARK_BITS;
    const known = erased.marks.filter((mark) => mark >= least);
    const shared = known.filter((mark) => own.has(mark)).length;
    return (
      shared > 0 && sharesEnough(shared, known.length, marks.filter((it) => it >= least).length)
    );
  };
}
