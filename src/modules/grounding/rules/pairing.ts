import { align, hasReversal } from './alignment.js';
import {
  holds,
  isContent,
  isNamed,
  isFigure,
  isNegation,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { keyOf } from './vocabulary.js';
import { isFloating } from './word-classes.js';

/** A statement laid over a source, word by word. */
export interface Pairing {
  pairs: [own: Token, theirs: Token][];
  /** The statement's words that only the source's term, header or headings hold. */
  borrowed: Token[];
  /** The statement's words that are nowhere in the source. */
  missing: Token[];
  /** Unpaired words of the source, in a clause that the statement draws on: before its last pair, and after it. */
  skipped: Token[];
  trailing: Token[];
  /** Unpaired words in the other clauses of the same assertion. */
  beside: Token[];
  /** Negations on either side that the other lacks. */
  loneNegations: Token[];
  /** Whether the words play the same roles on both sides. */
  sameRoles: boolean;
}

export function pair(statement: Token[], source: Source, same = sameToken): Pairing {
  const [own, theirs] = [statement.filter(isContent), source.tokens.filter(isContent)];
  const places = withSubjectFromTerm(align(own, theirs, same), own, theirs, source);
  const pairs = own.flatMap((token, at): Pairing['pairs'] => {
    const other = theirs[places[at] ?? -1];
    return other ? [[token, other]] : [];
  });
  const context = [...source.owners, ...source.headings];
  const unpaired = own.filter((_, at) => places[at] === -1);
  const borrowed = unpaired.filter((token) => context.some((known) => sameToken(known, token)));

  const used = pairs.map(([, token]) => token);
  const [skipped, trailing, beside]: [Token[], Token[], Token[]] = [[], [], []];
  theirs.forEach((token, at) => {
    if (used.includes(token) || addsNothing(token, used, own)) return;
    if (opensAName(token, theirs[at + 1], used, source)) return;
    const near = used.filter(({ inBrackets }) => inBrackets || !token.inBrackets);
    const inClause = near.filter(({ clause }) => clause === token.clause);
    if (inClause.some((other) => theirs.indexOf(other) > at)) skipped.push(token);
    else if (inClause.length > 0 && !isEarlierPredicate(token, theirs, used)) trailing.push(token);
    else if (near.some(({ part }) => part === token.part)) beside.push(token);
  });

  return {
    pairs,
    borrowed,
    missing: unpaired.filter((token) => !borrowed.includes(token)),
    skipped,
    trailing,
    beside,
    loneNegations: findLoneNegations(statement, source.tokens, pairs),
    sameRoles: haveSameRoles(pairs, theirs),
  };
}

/** Under the term `sync`, "This is on by default; sync needs …" has its subject in the term. */
function withSubjectFromTerm(
  places: number[],
  own: Token[],
  theirs: Token[],
  { owners }: Source,
): number[] {
  const [subject, ...rest] = places.map((place) => theirs[place]);
  const comesLater =
    subject &&
    own[0] &&
    holds(owners, own[0]) &&
    rest.every((token) => !token || token.part < subject.part);
  return comesLater && rest.some(Boolean) ? places.with(0, -1) : places;
}

/** In "Fields are separate and cannot be edited", being separate does not narrow the denial. */
function isEarlierPredicate({ clause, part }: Token, theirs: Token[], used: Token[]): boolean {
  const rest = theirs.filter((token) => token.clause === clause && !used.includes(token));
  return (
    rest[0]?.lead === 'be' &&
    !used.some((token) => token.clause === clause && token.lead === 'be') &&
    used.some((token) => token.part === part && token.clause > clause)
  );
}

/** A quantity said twice, as in "one minute (60 s)", or a word of a name, as "size" is of `pool_size`. */
function addsNothing(token: Token, used: Token[], own: Token[]): boolean {
  if (token.quantity?.unit) {
    return used.some((other) => other.inBrackets !== token.inBrackets && sameToken(other, token));
  }
  return own.some(
    (name) =>
      isNamed(name) &&
      !holds(used, name) &&
      name.key.split(/[_.-]/).map(keyOf).slice(1).includes(token.key),
  );
}

/** The maker's name before a product's, where the headings have the two together as well. */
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

function haveSameRoles(pairs: Pairing['pairs'], theirs: Token[]): boolean {
  const swapsDirection = pairs.some(([a, b]) => [a.lead, b.lead].sort().join() === 'from,to');
  const fixed = pairs.filter(([token]) => !isFloating(token) && !isFigure(token));
  const places = fixed.map(([, token]) => theirs.indexOf(token));
  // The passive voice reverses the order, and must: "A is called by B" is not "A calls B".
  const isPassive = (side: 0 | 1) => fixed.some((tokens) => tokens[side].lead === 'by');
  const changesVoice = isPassive(0) !== isPassive(1);
  // Chinese may drop its mark of the passive, and leave every word in its place.
  const dropsMark =
    fixed.some(([{ text }]) => /\p{sc=Han}/u.test(text)) &&
    places.every((place, at) => place > (places[at - 1] ?? -1));
  return (
    !swapsDirection &&
    !takesValueFromEarlier(pairs, theirs) &&
    (dropsMark || hasReversal(places) === changesVoice)
  );
}

/** "It may be A or B. The default is A." does not say that the default is B. */
function takesValueFromEarlier(pairs: Pairing['pairs'], source: Token[]): boolean {
  const hasFigure = (clause: number) =>
    source.some((token) => token.clause === clause && isFigure(token));
  return pairs.some(([own, theirs], at) => {
    const before = pairs.slice(0, at).filter(([{ clause }]) => clause === own.clause);
    const isValue = isFigure(own) || (/^(?:be|to)$/.test(own.lead) && at === pairs.length - 1);
    return (
      isValue &&
      before.some(
        ([, { part, clause }]) =>
          part > theirs.part || (clause > theirs.clause && hasFigure(clause)),
      )
    );
  });
}

/** Two negations match when they deny the same paired word, or one denies the subject: "no X is Y". */
function findLoneNegations(statement: Token[], source: Token[], pairs: Pairing['pairs']): Token[] {
  const own = negationsOf(statement, pairs, 0);
  const theirs = negationsOf(source, pairs, 1);
  const lone = own.filter(({ denied, ofSubject }) => {
    const at = theirs.findIndex(
      (other) =>
        other.denied === denied ||
        ((ofSubject || other.ofSubject) && other.denied?.clause === denied?.clause),
    );
    return at < 0 || theirs.splice(at, 1).length === 0;
  });
  // A source may go on to deny something that the statement does not speak of.
  return [...lone, ...theirs.filter(({ denied }) => denied)].map(({ negation }) => negation);
}

function negationsOf(tokens: Token[], pairs: Pairing['pairs'], side: 0 | 1) {
  const inSource = (token: Token) => pairs.find((both) => both[side] === token)?.[1];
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
    const denied = (after.length > 0 ? after : before.toReversed()).map(inSource).find(Boolean);
    return { negation, denied, ofSubject: before.length === 0 };
  });
}
