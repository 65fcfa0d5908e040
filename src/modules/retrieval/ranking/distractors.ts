import { TRAIT } from '../analysis/traits.js';
import type { Concept } from '../query/query.js';
import type { Candidate } from './candidates.js';
import { Shares } from './shares.js';

/** Of the weight that the best unit covers. Up to this much, dropping the rest lost no answers. */
const MIN_COVER = 0.55;

/**
 * Gives a test for units that would only confuse a reader of the best one. An answer has room for
 * a second guess, and in a small corpus the ranker has nothing better to fill it with.
 */
export function distractsFrom(best: Candidate, concepts: Concept[]): (other: Candidate) => boolean {
  const bitsOf = (counts: (concept: Concept) => boolean) =>
    concepts.reduce((bits, concept, bit) => bits | (Number(counts(concept)) << bit), 0);
  const identifiers =
    bitsOf(({ kind, isName }) => kind === 'identifier' && isName) & (best.exact | best.block);
  const parts = bitsOf(({ kind }) => kind === 'part');
  const weight = new Shares(concepts.map((concept) => concept.weight));

  const coversTooLittle = ({ loose, block }: Candidate) =>
    weight.of(loose | block) < MIN_COVER * weight.of(best.loose);

  /** `ERR-1043` beside `ERR-1042`, or `--force-with-lease` beside `--force`. */
  const isAboutNamesake = ({ exact, block, own, unit }: Candidate) => {
    if (identifiers === 0 || exact & identifiers || !(block & parts)) return false;
    return !(block & identifiers) || Boolean(own.exact & parts && unit.traits & TRAIT.name);
  };

  /** The same row of a table under a heading that was not asked for. */
  const isTwinRow = ({ unit, own, exact, loose }: Candidate) =>
    unit.kind === 'row' &&
    best.unit.kind === 'row' &&
    own.exact === best.own.exact &&
    (loose & ~best.loose) === 0 &&
    (best.exact & ~exact) !== 0;

  /** A row beside the best one that lacks what the question names it by, and adds nothing. */
  const isOtherRow = ({ unit, chunk, own, loose }: Candidate) =>
    unit.kind === 'row' &&
    best.unit.kind === 'row' &&
    chunk === best.chunk &&
    (own.loose & ~best.loose) === 0 &&
    (best.own.exact & ~loose) !== 0;

  const tests = [coversTooLittle, isAboutNamesake, isTwinRow, isOtherRow];
  return (other) => tests.some((test) => test(other));
}
