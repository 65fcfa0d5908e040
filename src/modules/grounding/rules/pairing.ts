import { align, hasReversal } from './alignment.js';
import {
  hasToken,
  isContent,
  isCodeName,
  isFigure,
  isNegation,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { keyOf } from './vocabulary.js';
import { isFloating } from './word-classes.js';

/** A word-by-word alignment of a statement with a source. */
export interface Pairing {
  pairs: [inClaim: Token, inSource: Token][];
  /** The statement's words that only the source's term, header or headings hold. */
  fromContext: Token[];
  /** The statement's words that are nowhere in the source. */
  missing: Token[];
  /** Unpaired words of the source that come before the last paired word of their clause. */
  skipped: Token[];
  /** Unpaired words of the source that come after the last paired word of their clause. */
  trailing: Token[];
  /** Unpaired words in the other clauses of the same assertion. */
  beside: Token[];
  /** Negations on either side that the other lacks. */
  loneNegations: Token[];
  /** Whether the words play the same roles on both sides. */
  sameRoles: boolean;
}

/**
 * Aligns the content words of a statement with those of a source, and classifies what is left over.
 */
export function pair(statement: Token[], source: Source, same = sameToken): Pairing {
  const [inClaim, inSource] = [statement.filter(isContent), source.tokens.filter(isContent)];
  const places = withSubjectFromTerm(align(inClaim, inSource, same), inClaim, inSource, source);
  const pairs = inClaim.flatMap((token, at): Pairing['pairs'] => {
    const other = inSource[places[at] ?? -1];
    return other ? [[token, other]] : [];
  });
  const context = [...source.owners, ...source.headings];
  const unpaired = inClaim.filter((_, at) => places[at] === -1);
  const fromContext = unpaired.filter((token) => context.some((known) => sameToken(known, token)));

  const used = pairs.map(([, token]) => token);
  const [skipped, trailing, beside]: [Token[], Token[], Token[]] = [[], [], []];
  inSource.forEach((token, at) => {
    if (used.includes(token) || addsNothing(token, used, inClaim)) return;
    if (opensAName(token, inSource[at + 1], used, source)) return;
    const near = used.filter(({ inBrackets }) => inBrackets || !token.inBrackets);
    const inClause = near.filter(({ clause }) => clause === token.clause);
    if (inClause.some((other) => inSource.indexOf(other) > at)) skipped.push(token);
    else if (inClause.length > 0 && !isEarlierPredicate(token, inSource, used))
      trailing.push(token);
    else if (near.some(({ part }) => part === token.part)) beside.push(token);
  });

  return {
    pairs,
    fromContext,
    missing: unpaired.filter((token) => !fromContext.includes(token)),
    skipped,
    trailing,
    beside,
    loneNegations: findLoneNegations(statement, source.tokens, pairs),
    sameRoles: haveSameRoles(pairs, inSource),
  };
}

/**
 * Unpairs a subject that the source's term supplies. Under the term `sync`, "This is on by default;
 * sync needs …" has its first subject in the term, and not in the later "sync".
 */
function withSubjectFromTerm(
  places: number[],
  inClaim: Token[],
  inSource: Token[],
  { owners }: Source,
): number[] {
  const [subject, ...rest] = places.map((place) => inSource[place]);
  const comesLater =
    subject &&
    inClaim[0] &&
    hasToken(owners, inClaim[0]) &&
    rest.every((token) => !token || token.part < subject.part);
  return comesLater && rest.some(Boolean) ? places.with(0, -1) : places;
}

/** In "Fields are separate and cannot be edited", being separate does not narrow the denial. */
function isEarlierPredicate({ clause, part }: Token, inSource: Token[], used: Token[]): boolean {
  const rest = inSource.filter((token) => token.clause === clause && !used.includes(token));
  return (
    rest[0]?.lead === 'be' &&
    !used.some((token) => token.clause === clause && token.lead === 'be') &&
    used.some((token) => token.part === part && token.clause > clause)
  );
}

/**
 * Whether a source's word is redundant: a quantity said twice, as in "one minute (60 s)", or a word
 * of a name, as "size" is of `pool_size`.
 */
function addsNothing(token: Token, used: Token[], inClaim: Token[]): boolean {
  if (token.quantity?.unit) {
    return used.some((other) => other.inBrackets !== token.inBrackets && sameToken(other, token));
  }
  return inClaim.some(
    (name) =>
      isCodeName(name) &&
      !hasToken(used, name) &&
      name.key.split(/[_.-]/).map(keyOf).slice(1).includes(token.key),
  );
}

/**
 * Whether the token is a maker's name before a product's, and the headings have the two together as
 * well.
 */
function opensAName(
  token: Token,
  next: Token | undefined,
  used: Token[],
  { headings }: Source,
): boolean {
  return (
    next !== undefined &&
    used.includes(next) &&
    next.proper &&
    /^\p{Lu}/u.test(token.text) &&
    headings.some(({ key }, at) => key === token.key && headings[at + 1]?.key === next.key)
  );
}

function haveSameRoles(pairs: Pairing['pairs'], inSource: Token[]): boolean {
  const swapsDirection = pairs.some(([a, b]) => [a.lead, b.lead].sort().join() === 'from,to');
  const fixed = pairs.filter(([token]) => !isFloating(token) && !isFigure(token));
  const places = fixed.map(([, token]) => inSource.indexOf(token));
  // The passive voice reverses the order, and must: "A is called by B" is not "A calls B".
  const isPassive = (side: 0 | 1) => fixed.some((tokens) => tokens[side].lead === 'by');
  const changesVoice = isPassive(0) !== isPassive(1);
  // Chinese may drop its mark of the passive, and leave every word in its place.
  const dropsMark =
    fixed.some(([{ text }]) => /\p{sc=Han}/u.test(text)) &&
    places.every((place, at) => place > (places[at - 1] ?? -1));
  return (
    !swapsDirection &&
    !takesValueFromEarlier(pairs, inSource) &&
    (dropsMark || hasReversal(places) === changesVoice)
  );
}

/** "It may be A or B. The default is A." does not say that the default is B. */
function takesValueFromEarlier(pairs: Pairing['pairs'], source: Token[]): boolean {
  const hasFigure = (clause: number) =>
    source.some((token) => token.clause === clause && isFigure(token));
  return pairs.some(([inClaim, inSource], at) => {
    const before = pairs.slice(0, at).filter(([{ clause }]) => clause === inClaim.clause);
    const isValue =
      isFigure(inClaim) || (/^(?:be|to)$/.test(inClaim.lead) && at === pairs.length - 1);
    return (
      isValue &&
      before.some(
        ([, { part, clause }]) =>
          part > inSource.part || (clause > inSource.clause && hasFigure(clause)),
      )
    );
  });
}

/** Two negations match when they deny the same paired word, or one denies the subject: "no X is Y". */
function findLoneNegations(statement: Token[], source: Token[], pairs: Pairing['pairs']): Token[] {
  const inClaim = negationsOf(statement, pairs, 0);
  const inSource = negationsOf(source, pairs, 1);
  const lone = inClaim.filter(({ denied, ofSubject }) => {
    const at = inSource.findIndex(
      (other) =>
        other.denied === denied ||
        ((ofSubject || other.ofSubject) && other.denied?.clause === denied?.clause),
    );
    return at < 0 || inSource.splice(at, 1).length === 0;
  });
  // A source may go on to deny something that the statement does not speak of.
  return [...lone, ...inSource.filter(({ denied }) => denied)].map(({ negation }) => negation);
}

function negationsOf(tokens: Token[], pairs: Pairing['pairs'], side: 0 | 1) {
  const sourceTokenOf = (token: Token) => pairs.find((both) => both[side] === token)?.[1];
  return tokens.filter(isNegation).map((negation) => {
    const clause = tokens.filter(
      (token) => token.clause === negation.clause && (token.inBrackets || !negation.inBrackets),
    );
    const at = clause.indexOf(negation);
    const [before, after] = [
      clause.slice(0, at).filter(isContent),
      clause.slice(at).filter(isContent),
    ];
    // In "an optional timeout", what is denied is the need and not the timeout.
    if (after[0]?.text === negation.text) after.length = 1;
    const denied = (after.length > 0 ? after : before.toReversed())
      .map(sourceTokenOf)
      .find(Boolean);
    return { negation, denied, ofSubject: before.length === 0 };
  });
}
