import { isStated } from './agreement.js';
import { figuresClash, fillSameSlot, isUnit, namesClash, withImpliedUnits } from './differences.js';
import { pair, type Pairing } from './pairing.js';
import {
  isContent,
  isFigure,
  isNamed,
  isNegation,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import {
  isAttribute,
  isCondition,
  isExample,
  isFloating,
  isGeneric,
  isHedge,
  isModal,
  isQualifier,
} from './word-classes.js';

export type Finding =
  | { verdict: 'supported' }
  /** `instead` stands for what the source says, so that sources which contradict each other show. */
  | { verdict: 'contradicted'; instead: string };

/**
 * Compares a statement with one source, and finds nothing when in doubt. Every word of the
 * statement must be accounted for: without a model, an unknown word may be a synonym or a falsehood.
 */
export function judge(statement: Token[], quoted: Source): Finding | undefined {
  const source = withImpliedUnits(quoted);
  const exact = pair(statement, source);
  if (exact.missing.length === 0 && coversSameGround(exact, statement, source)) {
    if (exact.loneNegations.length === 0) {
      return isOverstated(exact, statement, source) ? undefined : { verdict: 'supported' };
    }
    if (isDenial(exact, source)) return { verdict: 'contradicted', instead: '¬' };
  }
  const instead = findOtherFigure(statement, source) ?? findOtherName(exact, statement, source);
  return instead === undefined ? undefined : { verdict: 'contradicted', instead };
}

/** Whether the source speaks of the same thing, under no condition that the statement leaves out. */
function coversSameGround(pairing: Pairing, statement: Token[], source: Source): boolean {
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
    pairs.length > 0 &&
    weightOf(borrowed) <= weightOf(used) + 2 &&
    // A heading's "Step 4" does not stand in for the sentence's "step 3".
    !(borrowed.some(isFigure) && [...skipped, ...trailing].some(isFigure)) &&
    !(
      namesOtherAttribute(statement, source.tokens) && namesOtherAttribute(source.tokens, statement)
    ) &&
    weightOf(skipped) <= (borrowed.length > 0 ? 0 : 1) + weightOf(used) / 6 &&
    !skipped.some((token) => isFigure(token) || isQualifier(token)) &&
    // "A reads, and B writes" does not say that A writes.
    !skipped.some((token) => token.clause > firstClause && opensClause(token)) &&
    ![...skipped, ...trailing, ...beside].some(isCondition) &&
    // "It is a myth that ..."
    !(skipped.length > 0 && pairs[0]?.[1].lead === 'that' && pairs[0][0].lead !== 'that') &&
    // "On Windows, the default is 5."
    !beside.some(
      (token) => token.clause < firstClause && opensClause(token) && /^(?:in|of)$/.test(token.lead),
    ) &&
    // "It does not run on Windows" does not say that it does not run.
    !(statement.some(isNegation) && telling([...skipped, ...trailing]).length > 0)
  );
}

function namesOtherAttribute(tokens: Token[], others: Token[]): boolean {
  return tokens.some((token) => isAttribute(token) && !others.some(({ key }) => key === token.key));
}

function isOverstated({ pairs }: Pairing, statement: Token[], source: Source): boolean {
  const known = [...source.tokens, ...source.owners, ...source.headings];
  const hedged = source.tokens.some(
    (token) => isHedge(token) && pairs.some(([, t]) => t.clause === token.clause),
  );
  return (
    (hedged && !statement.some(isModal)) ||
    // "Do not use:" turns round every item of its list.
    source.owners.some(
      (token) => isNegation(token) && token.clause === source.owners.at(-1)?.clause,
    ) ||
    statement.some((token) => isFigure(token) && isContent(token) && !isStated(token, known))
  );
}

function isDenial(pairing: Pairing, source: Source): boolean {
  return (
    pairing.loneNegations.length === 1 &&
    telling([...pairing.skipped, ...pairing.trailing]).length === 0 &&
    namesItsSubject(pairing, source)
  );
}

function findOtherFigure(statement: Token[], source: Source): string | undefined {
  const pairing = pair(statement, source, fillSameSlot);
  const differing = pairing.pairs.filter(([own, theirs]) => !sameToken(own, theirs));
  const everything = [...statement, ...source.tokens];
  const isSound =
    differing.length > 0 &&
    (differing.length === 1 ||
      (differing.every(([own]) => isFigure(own)) &&
        pairing.pairs.length >= 4 * differing.length)) &&
    differing.every(
      ([own, theirs]) =>
        figuresClash(own, theirs, everything) &&
        !isListedToo(own, source, pairing) &&
        // "Not 5" and "not 6" can both hold.
        source.tokens[source.tokens.indexOf(theirs) - 1]?.kind !== 'negation',
    ) &&
    isOtherwiseTheSame(pairing, statement, source);
  return isSound ? differing.map(([, theirs]) => sizeOf(theirs)).join() : undefined;
}

function findOtherName(
  { missing, skipped, trailing }: Pairing,
  statement: Token[],
  source: Source,
) {
  const [own] = missing;
  if (!own || missing.length > 1 || isFigure(own)) return undefined;
  return [...skipped, ...trailing].find((theirs) => {
    if (isFigure(theirs) || !namesClash(own, theirs, statement, source)) return false;
    const pairing = pair(statement, source, (a, b) => (a === own ? b === theirs : sameToken(a, b)));
    const at = pairing.pairs.findIndex(([token]) => token === own);
    const content = source.tokens.filter(isContent);
    return (
      pairing.pairs[at - 1]?.[1] === content[content.indexOf(theirs) - 1] &&
      telling([...pairing.skipped, ...pairing.trailing]).length === 0 &&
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
    coversSameGround(pairing, statement, source) &&
    weightOf(telling(skipped)) <= weightOf(pairs.map(([token]) => token)) / 6 &&
    !telling([...skipped, ...trailing]).some(isNamed) &&
    ![...skipped, ...trailing, ...beside].some(isExample) &&
    namesItsSubject(pairing, source)
  );
}

/** "The default is 5" contradicts nothing, and says too little to be taken for one term's definition. */
function namesItsSubject({ pairs, borrowed }: Pairing, source: Source): boolean {
  const shared = [
    ...pairs.filter(([a, b]) => sameToken(a, b)).map(([token]) => token),
    ...borrowed,
  ];
  const subject = shared.filter((token) => !isFloating(token) && !isFigure(token));
  const terms = source.owners.filter(isNamed);
  const namesTerm =
    terms.length === 0 || terms.some((term) => subject.some((token) => sameToken(token, term)));
  return weightOf(subject) >= (namesTerm ? 1 : 3);
}

/** Whether the source gives the statement's figure too, with no subject of its own: "80 or 443". */
function isListedToo(figure: Token, source: Source, { pairs }: Pairing): boolean {
  const content = source.tokens.filter(isContent);
  return content.some(
    (token, at) =>
      sameToken(token, figure) &&
      !pairs.some(([, theirs]) => theirs === token) &&
      (token.inBrackets ||
        content[at - 1]?.clause !== token.clause ||
        pairs.some(([, t]) => t.clause === token.clause)),
  );
}

const telling = (tokens: Token[]): Token[] =>
  tokens.filter((token) => !isGeneric(token) && !isUnit(token));

/** In words. Chinese that the vocabulary does not know is read by the character, about half a word. */
function weightOf(tokens: Token[]): number {
  return tokens.reduce((sum, { key }) => sum + (/^\p{sc=Han}$/u.test(key) ? 0.5 : 1), 0);
}

function sizeOf({ quantity, key }: Token): string {
  return quantity ? String(quantity.amount * (quantity.unit?.sizes[1] ?? 1)) : key;
}
