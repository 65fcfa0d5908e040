import { figuresClash, fillSameSlot, namesClash } from './differences.js';
import { pair, type Pairing } from './pairing.js';
import { coversSameGround } from './same-ground.js';
import {
  holds,
  isContent,
  isFigure,
  isNamed,
  isNegation,
  negationsIn,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { isChoice, isDefault, isExample, isFloating, telling, weightOf } from './word-classes.js';

export function isDenial(pairing: Pairing, statement: Token[], source: Source): boolean {
  const [negation] = pairing.loneNegations;
  const drawnOn = source.tokens.filter(({ clause }) =>
    pairing.pairs.some(([, theirs]) => theirs.clause === clause),
  );
  // The source may make this very denial in another place, or in "You cannot:" above its list.
  const deniesElsewhere =
    negationsIn(drawnOn) === negationsIn(statement) ||
    [...source.owners, ...source.headings].some(isNegation);
  return (
    !(negation && statement.includes(negation) && deniesElsewhere) &&
    pairing.loneNegations.length === 1 &&
    telling([...pairing.skipped, ...pairing.trailing]).length === 0 &&
    namesItsSubject(pairing, source)
  );
}

export function findOtherFigure(statement: Token[], source: Source): string | undefined {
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

export function findOtherName(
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
    // A long statement need not repeat the product's name, which the headings give.
    !telling([...skipped, ...trailing]).some(
      (token) => isNamed(token) && !(pairs.length >= 5 && holds(source.headings, token)),
    ) &&
    // "The timeout is 30 seconds for reads" leaves other timeouts open.
    !(/^(?:in|of)$/.test(telling(trailing)[0]?.lead ?? '') && !namesTerm(pairing, source)) &&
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

/** "The default is 5" contradicts nothing, and says too little to be taken for one term's definition. */
function namesItsSubject(pairing: Pairing, source: Source): boolean {
  const { pairs, borrowed } = pairing;
  const shared = [
    ...pairs.filter(([a, b]) => sameToken(a, b)).map(([token]) => token),
    ...borrowed,
  ];
  const subject = shared.filter((token) => !isFloating(token) && !isFigure(token));
  const leavesOutTerm = source.owners.some(isNamed) && !namesTerm(pairing, source);
  return weightOf(subject) >= (leavesOutTerm ? 3 : 1);
}

function namesTerm({ pairs, borrowed }: Pairing, { owners }: Source): boolean {
  const shared = [...pairs.map(([token]) => token), ...borrowed];
  return owners.some((term) => isNamed(term) && holds(shared, term));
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

function sizeOf({ quantity, key }: Token): string {
  return quantity ? String(quantity.amount * (quantity.unit?.sizes[1] ?? 1)) : key;
}
