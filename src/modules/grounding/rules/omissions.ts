// What a source says and a statement leaves out. An entailment model often lets these pass.
import { isInOtherLanguage } from './disagreements.js';
import {
  areConflictingFigures,
  clausesOf,
  hasToken,
  isContent,
  isFigure,
  isNegation,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import {
  isBound,
  isCondition,
  isHedge,
  isModal,
  isPast,
  isReversal,
  isTime,
  isWhether,
} from './word-classes.js';

/**
 * Whether the statement omits a condition of the source, such as "If fsync is off, …" or "On
 * Windows, …".
 */
export function dropsCondition(statement: Token[], source: Source): boolean {
  const { tokens } = source;
  if (statement.some(isCondition)) return false;
  if (isInOtherLanguage(statement, [source])) return conditionsIn(tokens).length > 0;
  const conditions = conditionsIn(assertionNearest(statement, tokens));
  const isKept = (words: Token[]) =>
    // In "a status other than zero", the statement's "zero" is the very thing that is left out.
    words[0]?.key === 'except'
      ? statement.some(isNegation)
      : words.some((word) => hasToken(statement, word));
  return conditions.length > 0 && !conditions.some(isKept);
}

/** Returns the words of each condition. One in brackets, such as "(if any)", narrows nothing. */
function conditionsIn(tokens: Token[]): Token[][] {
  const clauses = clausesOf(tokens.filter(({ inBrackets }) => !inBrackets));
  return clauses.flatMap((clause, at) => {
    const opensWithCase =
      at === 0 &&
      clauses.length > 1 &&
      (/^(?:in|of)$/.test(clause[0]?.lead ?? '') || clause.some(isTime));
    const start = opensWithCase ? 0 : clause.findIndex(isCondition);
    const words = start < 0 ? [] : clause.slice(start).filter(isContent);
    return words.every(isCondition) ? [] : [words];
  });
}

/** Whether the statement turns a limit into an exact figure: "holds 100" for "holds up to 100". */
export function dropsBound(statement: Token[], { tokens }: Source): boolean {
  return (
    !statement.some(isBound) &&
    tokens.some((token, at) => {
      const next = tokens[at + 1];
      return isBound(token) && next !== undefined && isFigure(next) && hasToken(statement, next);
    })
  );
}

/**
 * Whether the statement's figure is within the source's limit: "holds 50" against "holds up to
 * 100", or "runs on 3.12" against "needs 3.10 or later".
 */
export function staysWithinBound(statement: Token[], { tokens }: Source): boolean {
  return (
    !statement.some(isBound) &&
    tokens.some((bound, at) => {
      const limit = [tokens[at + 1], tokens[at - 1]].find((token) => token && isFigure(token));
      if (!isBound(bound) || !limit) return false;
      const sign = /^(?:maximum|less)$/.test(bound.key) ? 1 : -1;
      return statement.some(
        (inClaim) =>
          areConflictingFigures(inClaim, limit) && sign * compareFigures(limit, inClaim) > 0,
      );
    })
  );
}

function compareFigures(a: Token, b: Token): number {
  const hasUnit = a.quantity?.unit ?? b.quantity?.unit;
  return hasUnit
    ? inBaseUnits(a) - inBaseUnits(b)
    : a.text.localeCompare(b.text, 'en', { numeric: true });
}

/**
 * Whether the statement gives the old value of a change: "is 30" for "was raised from 30 to 60".
 */
export function dropsChange(statement: Token[], { tokens }: Source): boolean {
  return tokens.some((old, at) => {
    if (old.lead !== 'from' || !hasToken(statement, old)) return false;
    const current = tokens.slice(at + 1).find((token) => areConflictingFigures(token, old));
    return current !== undefined && current.part === old.part && !hasToken(statement, current);
  });
}

/**
 * Whether the statement widens the subject: "customers get support" for "enterprise customers get
 * support".
 */
export function dropsModifier([subject]: Token[], { tokens, headings }: Source): boolean {
  const [modifier, noun, verb] = tokens;
  if (!subject || !modifier || !noun || !sameToken(subject, noun)) return false;
  const isModifier = modifier.kind === 'word' && isContent(modifier) && !/ly$/.test(modifier.text);
  const isPlural = /[a-z]s$/.test(noun.text) && !noun.lead && noun.clause === modifier.clause;
  const isSubject = verb?.lead === '' || verb?.lead === 'be';
  return isModifier && isPlural && isSubject && !hasToken(headings, modifier);
}

/** Whether only the source is about the past. "Was off until version 2" says nothing of today. */
export function isAboutThePast(statement: Token[], { tokens }: Source): boolean {
  return !statement.some(isPast) && assertionNearest(statement, tokens).some(isPast);
}

const inBaseUnits = ({ quantity }: Token): number =>
  (quantity?.amount ?? NaN) * (quantity?.unit?.sizes[0] ?? 1);

/**
 * Whether the statement asserts what the source reverses or leaves open: "starts" for "fails to
 * start", "might start" or "controls whether it starts".
 */
export function dropsReversal(statement: Token[], { tokens }: Source): boolean {
  const isUnanswered = (token: Token) =>
    (isReversal(token) &&
      !statement.some((inClaim) => isReversal(inClaim) || isNegation(inClaim))) ||
    ((isHedge(token) || (token.key === 'may' && !statement.some(isFigure))) &&
      !statement.some(isModal)) ||
    (isWhether(token) && !statement.some((inClaim) => isWhether(inClaim) || isCondition(inClaim)));
  return clausesOf(assertionNearest(statement, tokens)).some((clause) => {
    const at = clause.findIndex(isUnanswered);
    const governed = clause.slice(at + 1).filter(isContent);
    return (
      at >= 0 &&
      governed.length > 0 &&
      governed.slice(0, 2).every((word) => hasToken(statement, word))
    );
  });
}

/** Of a source's sentences and the halves that "but" makes, the one with most of the statement's words. */
function assertionNearest(statement: Token[], tokens: Token[]): Token[] {
  const shared = new Map<number, number>();
  for (const token of tokens.filter((word) => isContent(word) && hasToken(statement, word))) {
    shared.set(token.part, (shared.get(token.part) ?? 0) + 1);
  }
  const most = Math.max(...shared.values());
  return tokens.filter(({ part }) => shared.get(part) === most);
}
