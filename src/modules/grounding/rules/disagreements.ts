import { isMislabelled, isMisplaced } from './placement.js';
import { hasContrary, isOtherName, isOtherUnit } from './substitutions.js';
import {
  clausesOf,
  hasToken,
  isContent,
  isFigure,
  isName,
  isCodeName,
  isNegation,
  allTokensOf,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { isPercentage, isRatio } from './units.js';
import { isAvoidance, isCondition, isReplacement, wordCount } from './word-classes.js';

export interface Disagreement {
  /** An `opposite` is a word such as "minimum" where the source has "maximum". */
  kind: 'number' | 'identifier' | 'opposite' | 'negation';
  /** The claim's words that its sources do not bear out. */
  text: string;
}

/**
 * Finds the figures, names and negations in which a freely worded claim departs from its sources.
 */
export function findDisagreements(claim: Token[], sources: Source[]): Disagreement[] {
  const quoted = sources.flatMap(({ tokens }) => tokens);
  const known = allTokensOf(sources);
  const found: Disagreement[] = [];
  for (const token of claim.filter(isContent)) {
    const { text } = token;
    if (isFigure(token)) {
      if (
        !isStated(token, claim, known) ||
        isMisplaced(token, claim, sources) ||
        isMislabelled(token, claim, quoted)
      )
        found.push({ kind: 'number', text });
    } else if (!hasToken(known, token) && !opensCompound(token, known)) {
      if (isOtherUnit(token, claim, quoted)) found.push({ kind: 'number', text });
      else if (isName(token) || isOtherName(token, claim, quoted))
        found.push({ kind: 'identifier', text });
      else if (hasContrary(token, claim, quoted)) found.push({ kind: 'opposite', text });
    }
  }
  const denial = isInOtherLanguage(claim, sources)
    ? findLoneNegation(claim, quoted)
    : (findDenial(claim, sources) ?? findRuledOut(claim, sources));
  if (denial) found.push({ kind: 'negation', text: denial.text });
  return found;
}

/** Whether the token starts a known compound, as "MD5" does "MD5-encrypted". */
function opensCompound({ text }: Token, known: Token[]): boolean {
  return /^[A-Z][A-Z\d]+$/.test(text) && known.some((other) => other.text.startsWith(`${text}-`));
}

export const isChinese = (tokens: Token[]): boolean =>
  tokens.some(({ text }) => /\p{sc=Han}/u.test(text));

/** Whether the claim's words cannot be compared with those of its sources. */
export function isInOtherLanguage(claim: Token[], sources: Source[]): boolean {
  return isChinese(claim) !== sources.some(({ tokens }) => isChinese(tokens));
}

/**
 * Whether the sources give this figure. A unit that the claim adds to a bare number must be in a
 * header, or end the number's range.
 */
export function isStated(figure: Token, claim: Token[], known: Token[]): boolean {
  const unit = figure.quantity?.unit?.name;
  const equals = known.filter((token) => sameToken(token, figure));
  // 0.5 is not 0.5%, except in "0.5 to 1%".
  if (isRatio(figure) && equals.every(isPercentage) && !claim.some(isPercentage)) return false;
  if (!unit || equals.some((token) => token.quantity?.unit)) return equals.length > 0;
  return equals.some(
    (bare) =>
      known[known.indexOf(bare) + 1]?.quantity?.unit?.name === unit ||
      known.some(({ key }) => key === unit),
  );
}

/** A negation on one side whose counterpart on the other side has none. */
function findDenial(claim: Token[], sources: Source[]): Token | undefined {
  const quoted = sources.flatMap(({ tokens }) => clausesOf(tokens));
  const leadIns = sources.flatMap(({ owners }) => owners.filter(isNegation));
  for (const clause of clausesOf(claim)) {
    const words = clause.filter(isContent);
    const fits = quoted.map((other) => {
      const fit = words.filter((word) => hasToken(other, word)).length;
      // "…, but writes are not" leaves out words that it would share.
      return fit > 0 && other.at(-1)?.kind === 'negation' ? fit + 0.5 : fit;
    });
    const best = Math.max(...fits);
    const inClaim = clause.find(isNegation);
    const inSource = quoted
      .filter((_, i) => fits[i] === best)
      .map((other) => denialOf(other, clause));
    // In "is not (none)", the quote's "(none)" answers only the negation in brackets.
    const hasAside = clause.some((token) => isNegation(token) && token.inBrackets);
    const isAnswered = inSource.some(
      (negation) => negation && !(hasAside && negation.inBrackets && !inClaim?.inBrackets),
    );
    if (inClaim && leadIns.length === 0 && !isAnswered) return inClaim;
    if (!inClaim && best > 0 && inSource.every(Boolean)) return inSource[0];
  }
  return undefined;
}

/** What a positive claim asserts and its sources only rule out: ", not 8080", or an item under "Never use:". */
function findRuledOut(claim: Token[], sources: Source[]): Token | undefined {
  const rulesOut = (token?: Token) =>
    token !== undefined && (isNegation(token) || isReplacement(token));
  if (claim.some(rulesOut) || claim.some(isAvoidance)) return undefined;
  const forbids = ({ owners }: Source) =>
    owners.some(({ text }) => /^(?:(?:must )?not|never|不得?|切?勿|禁止)$/i.test(text)) &&
    !owners.some(isCondition);
  if (sources.some((source) => isDeniedByLeadIn(source) && forbids(source))) return claim[0];
  const quoted = sources.flatMap(({ tokens }) => tokens);
  const asserted = quoted.filter((_, at) => !rulesOut(quoted[at - 1]));
  return claim.find(
    (token) =>
      (isFigure(token) || isCodeName(token)) &&
      hasToken(quoted, token) &&
      !hasToken(asserted, token),
  );
}

/**
 * Whether a lead-in such as "Do not use:" negates every item of its list. A longer denial has an
 * object of its own, and does not.
 */
export function isDeniedByLeadIn({ owners }: Source): boolean {
  const at = owners.findLastIndex(isNegation);
  const denied = owners.slice(at).filter(isContent);
  return at >= 0 && owners[at]?.clause === owners.at(-1)?.clause && wordCount(denied) <= 3;
}

/** The negation in `clause`, unless `other` is positive and leaves out all that it denies. */
function denialOf(clause: Token[], other: Token[]): Token | undefined {
  const at = clause.findIndex(isNegation);
  const denied = clause.slice(at).filter(isContent);
  const applies =
    other.some(isNegation) || denied.length <= 1 || denied.some((token) => hasToken(other, token));
  return applies ? clause[at] : undefined;
}

function findLoneNegation(claim: Token[], quoted: Token[]): Token | undefined {
  const [inClaim, inSource] = [claim.find(isNegation), quoted.find(isNegation)];
  return inClaim && inSource ? undefined : (inClaim ?? inSource);
}
