import { isDeniedByLeadIn, isStated } from './agreement.js';
import { findOtherFigure, findOtherName, isDenial } from './contradictions.js';
import { withImpliedUnits } from './differences.js';
import { isWorthPairing } from './effort.js';
import { pair, type Pairing } from './pairing.js';
import { isMislabelled } from './placement.js';
import { coversSameGround } from './same-ground.js';
import { isContent, isFigure, knownFrom, type Source, type Token } from './token.js';
import { isHedge, isModal, weightOf } from './word-classes.js';

/** The `instead` of a source that differs in what it denies. */
const NEGATED = '¬';

export type Finding =
  | { verdict: 'supported' }
  /** `instead` stands for what the source says, so that sources which contradict each other show. */
  | { verdict: 'contradicted'; instead: string; verbatim: boolean };

/**
 * Compares a near-verbatim statement with one source, and finds nothing when in doubt. Every word of
 * the statement must be accounted for, since an unknown word may be a synonym or a falsehood.
 */
export function compare(statement: Token[], quoted: Source): Finding | undefined {
  if (!isWorthPairing(statement, quoted)) return undefined;
  const source = withImpliedUnits(quoted);
  const exact = pair(statement, source);
  if (exact.missing.length === 0 && coversSameGround(exact, statement, source)) {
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
  const { pairs, borrowed, missing, skipped, trailing, beside } = pairing;
  const leftOver = [...borrowed, ...skipped, ...trailing, ...beside];
  const verbatim = leftOver.length <= missing.length && weightOf(pairs.map(([own]) => own)) >= 4;
  return { verdict: 'contradicted', instead, verbatim };
}

function isOverstated({ pairs }: Pairing, statement: Token[], source: Source): boolean {
  const known = knownFrom([source]);
  const hedged = source.tokens.some(
    (token) => isHedge(token) && pairs.some(([, t]) => t.clause === token.clause),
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
