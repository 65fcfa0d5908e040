import type { Pairing } from './pairing.js';
import { usesNegatedContextWord, isPassingMention } from './passing-mention.js';
import { hasToken, isContent, isFigure, isNegation, type Source, type Token } from './token.js';
import {
  attributeOf,
  isCondition,
  isFloating,
  isQualifier,
  isReversal,
  isWhether,
  significant,
  wordCount,
} from './word-classes.js';

/** Whether the source speaks of the same thing, under no condition that the statement leaves out. */
export function makesSameAssertion(pairing: Pairing, statement: Token[], source: Source): boolean {
  const { pairs, fromContext, trailing, beside } = pairing;
  const skipped = significant(pairing.skipped);
  const used = pairs.map(([, token]) => token);
  const firstClause = Math.min(...used.map(({ clause }) => clause));
  const content = source.tokens.filter(isContent);
  const opensClause = (token: Token) =>
    content.find(({ clause }) => clause === token.clause) === token;
  return (
    pairing.sameRoles &&
    pairs.length + fromContext.length >= 2 &&
    // A lone figure in a line of other words belongs to those, and not to its heading.
    (used.some((token) => !isFigure(token)) ||
      (used.length > 0 && content.length === used.length)) &&
    !isPassingMention(pairing, statement, source) &&
    !usesNegatedContextWord(pairing, source) &&
    !replacesAWord(pairing, statement, content) &&
    !countsOtherThings(pairing, statement, source) &&
    !endsInAnotherWord(pairing, statement, source) &&
    wordCount(fromContext) <= (wordCount(significant(trailing)) > 1 ? 2 : wordCount(used) + 2) &&
    !restsOnAQuestion(pairing, statement, source) &&
    // A heading's "Step 4" does not stand in for the sentence's "step 3".
    !(fromContext.some(isFigure) && [...skipped, ...trailing].some(isFigure)) &&
    !(
      namesOtherAttribute(statement, source.tokens) && namesOtherAttribute(source.tokens, statement)
    ) &&
    wordCount(skipped) <= (fromContext.length > 0 ? 0 : 1) + wordCount(used) / 6 &&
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
    !(statement.some(isNegation) && significant([...skipped, ...trailing]).length > 0)
  );
}

/**
 * Whether a word from the context takes the place of one in the sentence: "The status is
 * Restoring", under a heading about restoring, against "The status is Creating".
 */
function replacesAWord(
  { pairs, fromContext, skipped, trailing }: Pairing,
  statement: Token[],
  inSource: Token[],
): boolean {
  const inClaim = statement.filter(isContent);
  const unpaired = significant([...skipped, ...trailing]);
  return pairs.some(([claimToken, other]) => {
    const [next, sourceNext] = [
      inClaim[inClaim.indexOf(claimToken) + 1],
      inSource[inSource.indexOf(other) + 1],
    ];
    return (
      next &&
      sourceNext &&
      fromContext.includes(next) &&
      unpaired.includes(sourceNext) &&
      next.lead === sourceNext.lead
    );
  });
}

/** "Controls whether logs are compressed" does not say that they are. */
function restsOnAQuestion({ pairs }: Pairing, statement: Token[], { tokens }: Source): boolean {
  const [, predicate] = pairs.findLast(([inClaim]) => !isFloating(inClaim)) ?? [];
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
  return pairs.some(([inClaim, inSource]) => {
    const counted = statement[statement.indexOf(inClaim) + 1];
    const sourceCounted = tokens[tokens.indexOf(inSource) + 1];
    if (!isFigure(inClaim) || !counted || !sourceCounted) return false;
    return attributeOf(counted) && !hasToken(tokens, counted) && skipped.includes(sourceCounted);
  });
}

/** "Prints the version" against "prints details": a light word matters where it is what is asserted. */
function endsInAnotherWord(
  { pairs, trailing }: Pairing,
  statement: Token[],
  { tokens, owners }: Source,
): boolean {
  return pairs.some(([inClaim, inSource]) => {
    const [last, next] = statement.slice(statement.indexOf(inClaim) + 1);
    const sourceNext = tokens[tokens.indexOf(inSource) + 1];
    if (!last?.light || last.clause !== inClaim.clause || next?.clause === inClaim.clause)
      return false;
    return (
      sourceNext?.lead === last.lead &&
      trailing.includes(sourceNext) &&
      !hasToken([...tokens, ...owners], last)
    );
  });
}

function namesOtherAttribute(tokens: Token[], others: Token[]): boolean {
  return tokens.map(attributeOf).some((named) => named && !others.some(named));
}
