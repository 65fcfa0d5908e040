import { isWorthPairing } from './pairing-limits.js';
import { pair } from './pairing.js';
import { isPassingMention } from './passing-mention.js';
import { isFigure, type Source, type Token } from './token.js';

/**
 * Whether a near copy of the source has its words in other roles, or takes them from a passing
 * mention. A free rewording may reorder them, so nothing is said of one.
 */
export function changesRoles(statement: Token[], source: Source): boolean {
  if (!isWorthPairing(statement, source)) return false;
  const pairing = pair(statement, source);
  if (pairing.missing.length === 0) {
    return !pairing.sameRoles || isPassingMention(pairing, statement, source);
  }
  // Around a reworded verb, the two parties change places exactly when the voice changes.
  const [first, second, ...others] = pairing.pairs;
  if (!first || !second || others.length > 0) return !pairing.sameRoles;
  const isReversed = source.tokens.indexOf(first[1]) > source.tokens.indexOf(second[1]);
  const isPassive = (side: 0 | 1) => [first, second].some((both) => both[side].lead === 'by');
  return (
    !pairing.pairs.some(([own]) => isFigure(own)) && isReversed !== (isPassive(0) !== isPassive(1))
  );
}
