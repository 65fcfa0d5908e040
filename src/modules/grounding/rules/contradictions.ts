import { figuresClash, fillSameSlot, namesClash } from './differences.js';
import { pair, type Pairing } from './pairing.js';
import { makesSameAssertion } from './same-assertion.js';
import {
  hasToken,
  isContent,
  isFigure,
  isCodeName,
  isNegation,
  countNegations,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import {
  isChoice,
  isDefault,
  isExample,
  isFloating,
  significant,
  wordCount,
} from './word-classes.js';

/** Whether the statement and the source are the same but for one negation. */
export function isDenial(pairing: Pairing, statement: Token[], source: Source): boolean {
  const [negation] = pairing.loneNegations;
  const pairedClauses = source.tokens.filter(({ clause }) =>
    pairing.pairs.some(([, inSource]) => inSource.clause === clause),
  );
  // The source may make this very denial in another place, or in "You cannot:" above its list.
  const deniesElsewhere =
    countNegations(pairedClauses) === countNegations(statement) ||
    [...source.owners, ...source.headings].some(isNegation);
  return (
    !(negation && statement.includes(negation) && deniesElsewhere) &&
    pairing.loneNegations.length === 1 &&
    significant([...pairing.skipped, ...pairing.trailing]).length === 0 &&
    namesItsSubject(pairing, source)
  );
}

/** If the source says the same with a different figure, returns that figure. */
export function findOtherFigure(statement: Token[], source: Source): string | undefined {
  const pairing = pair(statement, source, fillSameSlot);
  const differing = pairing.pairs.filter(([inClaim, inSource]) => !sameToken(inClaim, inSource));
  const everything = [...statement, ...source.tokens];
  const isSound =
    differing.length > 0 &&
    (differing.length === 1 ||
      (differing.every(([inClaim]) => isFigure(inClaim)) &&
        pairing.pairs.length >= 4 * differing.length)) &&
    differing.every(
      ([inClaim, inSource]) =>
        figuresClash(inClaim, inSource, everything) &&
        !isListedToo(inClaim, source, pairing) &&
        // "Not 5" and "not 6" can both hold.
        source.tokens[source.tokens.indexOf(inSource) - 1]?.kind !== 'negation',
    ) &&
    isOtherwiseTheSame(pairing, statement, source);
  return isSound ? differing.map(([, inSource]) => canonicalValue(inSource)).join() : undefined;
}

/** If the source says the same with a different name as its value, returns that name. */
export function findOtherName(
  { missing, skipped, trailing }: Pairing,
  statement: Token[],
  source: Source,
) {
  const [inClaim] = missing;
  if (!inClaim || missing.length > 1 || isFigure(inClaim)) return undefined;
  return [...skipped, ...trailing].find((inSource) => {
    if (isFigure(inSource) || !namesClash(inClaim, inSource, statement, source)) return false;
    const pairing = pair(statement, source, (a, b) =>
      a === inClaim ? b === inSource : sameToken(a, b),
    );
    const at = pairing.pairs.findIndex(([token]) => token === inClaim);
    const content = source.tokens.filter(isContent);
    return (
      pairing.pairs[at - 1]?.[1] === content[content.indexOf(inSource) - 1] &&
      significant([...pairing.skipped, ...pairing.trailing]).length === 0 &&
      isOtherwiseTheSame(pairing, statement, source)
    );
  })?.key;
}

/** A false alarm is the worst result, so a contradiction allows less slack than support does. */
function isOtherwiseTheSame(pairing: Pairing, statement: Token[], source: Source): boolean {
  const { missing, loneNegations, skipped, trailing, beside, pairs } = pairing;
  return (
    missing.length === 0 &&
    loneNegations.length === 0 &&
    makesSameAssertion(pairing, statement, source) &&
    wordCount(significant(skipped)) <= wordCount(pairs.map(([token]) => token)) / 6 &&
    // A long statement need not repeat the product's name, which the headings give.
    !significant([...skipped, ...trailing]).some(
      (token) => isCodeName(token) && !(pairs.length >= 5 && hasToken(source.headings, token)),
    ) &&
    // "The timeout is 30 seconds for reads" leaves other timeouts open.
    !(/^(?:in|of)$/.test(significant(trailing)[0]?.lead ?? '') && !namesTerm(pairing, source)) &&
    // "Set the pool size to 50" is no claim about its default.
    !(statement.some(isChoice) && source.tokens.some(isDefault) && !statement.some(isDefault)) &&
    // Nor does that instruction say what anyone's pool size is.
    !(
      isInstruction(source.tokens) && !statement.some(({ key }) => key === source.tokens[0]?.key)
    ) &&
    ![...skipped, ...trailing, ...beside].some(isExample) &&
    namesItsSubject(pairing, source)
  );
}

function isInstruction([first]: Token[]): boolean {
  return /^(?:Set|Enter|Choose|Select|Increase|Decrease)$/.test(first?.text ?? '');
}

/**
 * Whether the statement says what it is about. "The default is 5" does not, and so contradicts
 * nothing.
 */
function namesItsSubject(pairing: Pairing, source: Source): boolean {
  const { pairs, fromContext } = pairing;
  const shared = [
    ...pairs.filter(([a, b]) => sameToken(a, b)).map(([token]) => token),
    ...fromContext,
  ];
  const subject = shared.filter((token) => !isFloating(token) && !isFigure(token));
  const leavesOutTerm = source.owners.some(isCodeName) && !namesTerm(pairing, source);
  return wordCount(subject) >= (leavesOutTerm ? 3 : 1);
}

function namesTerm({ pairs, fromContext }: Pairing, { owners }: Source): boolean {
  const shared = [...pairs.map(([token]) => token), ...fromContext];
  return owners.some((term) => isCodeName(term) && hasToken(shared, term));
}

/** Whether the source gives the statement's figure too, with no subject of its own: "80 or 443". */
function isListedToo(figure: Token, source: Source, { pairs }: Pairing): boolean {
  const content = source.tokens.filter(isContent);
  return content.some(
    (token, at) =>
      sameToken(token, figure) &&
      !pairs.some(([, inSource]) => inSource === token) &&
      (token.inBrackets ||
        content[at - 1]?.clause !== token.clause ||
        pairs.some(([, paired]) => paired.clause === token.clause)),
  );
}

function canonicalValue({ quantity, key }: Token): string {
  return quantity ? String(quantity.amount * (quantity.unit?.sizes[1] ?? 1)) : key;
}
