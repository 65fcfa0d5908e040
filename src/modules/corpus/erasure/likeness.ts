import { hashesIn, SKETCH_SIZE } from '../../parsing/index.js';
import { isSameDocument } from '../renames/match-texts.js';

/**
 * A lossy form of an erased text's sketch. Each hash is cut to a mark: its count of leading zeros
 * and its last 12 bits. Countless word pairs share each mark, so the text cannot be recovered.
 */
export interface Likeness {
  /** There is a mark for each of the text's own hashes with at least this many leading zeros. */
  level: number;
  marks: number[];
}

const MARK_BITS = 12;

/**
 * Reduces a sketch to a likeness, without the `boilerplate` hashes that other documents have too.
 */
export function likenessOf(sketch: Uint8Array, boilerplate?: ReadonlySet<number>): Likeness {
  const hashes = hashesIn(sketch);
  // A full sketch is truncated, so hashes above its last one are unknown.
  const last = hashes[SKETCH_SIZE - 1];
  const level = last === undefined ? 0 : Math.clz32(last) + 1;
  const own = hashes.filter((hash) => Math.clz32(hash) >= level && !boilerplate?.has(hash));
  const marks = own.map((hash) => (Math.clz32(hash) << MARK_BITS) | (hash % 2 ** MARK_BITS));
  return { level, marks: [...new Set(marks)].sort((a, b) => a - b) };
}

/** Returns a test of whether the sketched text matches an erased one, by the rule for renames. */
export function resemblesErased(sketch: Uint8Array): (erased: Likeness) => boolean {
  const { level, marks } = likenessOf(sketch);
  const own = new Set(marks);
  return (erased) => {
    const least = Math.max(level, erased.level) << MARK_BITS;
    const known = erased.marks.filter((mark) => mark >= least);
    const shared = known.filter((mark) => own.has(mark)).length;
    return (
      shared > 0 &&
      isSameDocument(shared, known.length, marks.filter((mark) => mark >= least).length)
    );
  };
}
