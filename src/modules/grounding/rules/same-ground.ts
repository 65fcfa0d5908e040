import type { Pairing } from './pairing.js';
import { borrowsADeniedWord, isPassingMention } from './passing-mention.js';
import { holds, isContent, isFigure, isNegation, type Source, type Token } from './token.js';
import {
  attributeOf,
  isCondition,
  isFloating,
  isQualifier,
  isReversal,
  isWhether,
  telling,
  weightOf,
} from './word-classes.js';

/** Whether the source speaks of the same thing, under no condition that the statement leaves out. */
export function coversSameGround(pairing: Pairing, statement: Token[], source: Source): boolean {
  const { pairs, borrowed, trailing, beside } = pairing;
  const skipped = telling(pairing.skipped);
  const used = pairs.map(([, token]) => token);
  const firstClause = Math.min(...used.map(({ clause }) => clause));
  const content = source.tokens.filter(isContent);
  const opensClause = (token: Token) =>
    content.find(({ clause }) => clause === token.clause) === token;
  return (
    pairing.sameRoles &&
    pairs.length + borrowed.length >= 2 &&
    // A lone figure in a line of other words belongs to those, and not to its heading.
    (used.some((token) => !isFigure(token)) ||
      (used.length > 0 && content.length === used.length)) &&
    !isPassingMention(pairing, statement, source) &&
    !borrowsADeniedWord(pairing, source) &&
    !replacesAWord(pairing, statement, content) &&
    !countsOtherThings(pairing, statement, source) &&
    !endsInAnotherWord(pairing, statement, source) &&
    weightOf(borrowed) <= (weightOf(telling(trailing)) > 1 ? 2 : weightOf(used) + 2) &&
    !restsOnAQuestion(pairing, statement, source) &&
    // A heading's "Step 4" does not stand in for the sentence's "step 3".
    !(borrowed.some(isFigure) && [...skipped, ...trailing].some(isFigure)) &&
    !(
      namesOtherAttribute(statement, source.tokens) && namesOtherAttribute(source.tokens, statement)
    ) &&
    weightOf(skipped) <= (borrowed.length > 0 ? 0 : 1) + weightOf(used) / 6 &&
    !skipped.some((token) => isFigure(token) || isQualifier(token) || isReversal(token)) &&
    // "A reads, and B writes" does not say that A writes.
    !skipped.some((token) => token.clause > firstClause && opensClause(token)) &&
    ![...skipped, ...trailing, ...beside].some(isCondition) &&
    // "It is a myth that ..."
    !(pairing.skipped.length > 0 && pairs[0]?.[1].lead === 'that' && pairs[0][0].lead !== 'that') &&
    // "On Windows, the default is 5."
    !beside.some(
      (token) => token.clause < firstClause && opensClause(token) && /^(?:in|of)$/.test(token.lead),
    ) &&
    // "It does not run on Windows" does not say that it does not run.
    !(statement.some(isNegation) && telling([...skipped, ...trailing]).length > 0)
  );
}

/** "The status is Restoring", under a heading about restoring, against "The status is Creating". */
function replacesAWord(
  { pairs, borrowed, skipped, trailing }: Pairing,
  statement: Token[],
  theirs: Token[],
): boolean {
  const own = statement.filter(isContent);
  const unpaired = telling([...skipped, ...trailing]);
  return pairs.some(([mine, other]) => {
    const [next, theirNext] = [own[own.indexOf(mine) + 1], theirs[theirs.indexOf(other) + 1]];
    return (
      next &&
      theirNext &&
      borrowed.includes(next) &&
      unpaired.includes(theirNext) &&
      next.lead === theirNext.lead
    );
  });
}

/** "Controls whether logs are compressed" does not say that they are. */
function restsOnAQuestion({ pairs }: Pairing, statement: Token[], { tokens }: Source): boolean {
  const [, predicate] = pairs.findLast(([own]) => !isFloating(own)) ?? [];
  if (!predicate || statement.some(isWhether)) return false;
  return tokens
    .slice(0, tokens.indexOf(predicate))
    .some((token) => isWhether(token) && token.clause === predicate.clause);
}

/** "50 versions" against "50 functions": a light word matters where it is what is counted. */
function countsOtherThings(
  { pairs, skipped }: Pairing,
  statement: Token[],
  { tokens }: Source,
): boolean {
  return pairs.some(([own, theirs]) => {
    const counted = statement[statement.indexOf(own) + 1];
    const theirCounted = tokens[tokens.indexOf(theirs) + 1];
    if (!isFigure(own) || !counted || !theirCounted) return false;
    return attributeOf(counted) && !holds(tokens, counted) && skipped.includes(theirCounted);
  });
}

/** "Prints the version" against "prints details": a light word matters where it is what is asserted. */
function endsInAnotherWord(
  { pairs, trailing }: Pairing,
  statement: Token[],
  { tokens, owners }: Source,
): boolean {
  return pairs.some(([own, theirs]) => {
    const [last, next] = statement.slice(statement.indexOf(own) + 1);
    const theirNext = tokens[tokens.indexOf(theirs) + 1];
    if (!last?.light || last.clause !== own.clause || next?.clause === own.clause) return false;
    return (
      theirNext?.lead === last.lead &&
      trailing.includes(theirNext) &&
      !holds([...tokens, ...owners], last)
    );
  });
}

function namesOtherAttribute(tokens: Token[], others: Token[]): boolean {
  return tokens.map(attributeOf).some((named) => named && !others.some(named));
}
