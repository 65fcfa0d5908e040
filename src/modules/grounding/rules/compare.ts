import { isDeniedByLeadIn, isStated } from './disagreements.js';
import { findOtherFigure, findOtherName, isDenial } from './contradictions.js';
import { withImpliedUnits } from './differences.js';
import { isWorthPairing } from './pairing-limits.js';
import { pair, type Pairing } from './pairing.js';
import { isMislabelled } from './placement.js';
import { makesSameAssertion } from './same-assertion.js';
import { isContent, isFigure, allTokensOf, type Source, type Token } from './token.js';
import { isHedge, isModal, wordCount } from './word-classes.js';

/** The value of `instead` when the source and the statement differ by a negation. */
const NEGATED = '¬';

export type Finding =
  | { verdict: 'supported' }
  /**
   * `instead` is what the source says in place of the statement, so that sources which disagree can
   * be told apart.
   */
  | { verdict: 'contradicted'; instead: string; verbatim: boolean };

/**
 * Compares a near-verbatim statement with one source, and finds nothing when in doubt. Every word of
 * the statement must be accounted for, since an unknown word may be a synonym or a falsehood.
 */
export function compare(statement: Token[], quoted: Source): Finding | undefined {
  if (!isWorthPairing(statement, quoted)) return undefined;
  const source = withImpliedUnits(quoted);
  const exact = pair(statement, source);
  if (exact.missing.length === 0 && makesSameAssertion(exact, statement, source)) {
    if (exact.loneNegations.length === 0) {
      return isOverstated(exact, statement, source) ? undefined : { verdict: 'supported' };
    }
    if (isDenial(exact, statement, source)) return contradiction(NEGATED, exact);
  }
  const instead = findOtherFigure(statement, source) ?? findOtherName(exact, statement, source);
  return instead === undefined ? undefined : contradiction(instead, exact);
}

/** `verbatim` is for a long statement that is the source's own sentence but for the difference. */
function contradiction(instead: string, pairing: Pairing): Finding {
  const { pairs, fromContext, missing, skipped, trailing, beside } = pairing;
  const leftOver = [...fromContext, ...skipped, ...trailing, ...beside];
  const verbatim =
    leftOver.length <= missing.length && wordCount(pairs.map(([inClaim]) => inClaim)) >= 4;
  return { verdict: 'contradicted', instead, verbatim };
}

function isOverstated({ pairs }: Pairing, statement: Token[], source: Source): boolean {
  const known = allTokensOf([source]);
  const hedged = source.tokens.some(
    (token) => isHedge(token) && pairs.some(([, paired]) => paired.clause === token.clause),
  );
  return (
    (hedged && !statement.some(isModal)) ||
    isDeniedByLeadIn(source) ||
    statement.some(
      (token) =>
        isFigure(token) &&
        isContent(token) &&
        (!isStated(token, statement, known) || isMislabelled(token, statement, source.tokens)),
    )
  );
}
