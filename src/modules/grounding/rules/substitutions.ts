import { hasToken, isContent, isFigure, type Token } from './token.js';
import { isUnit, unitNamed } from './units.js';
import { keyOf } from './vocabulary.js';

/** Words of one list exclude each other. */
const CONTRASTS = [
  'maximum minimum',
  'more less',
  'before after',
  'increase decrease',
  'first second third fourth fifth last',
  'hourly daily weekly monthly yearly',
  'oldest newest',
  'ascending descending',
  'synchronous asynchronous',
  'public private',
  'accept reject',
  'succeed fail',
  'contain exclude',
].map((list) => list.split(' ').map(keyOf));

/** Whether a word that the quote lacks has its contrary there instead: "minimum" for "maximum". */
export function hasContrary(word: Token, claim: Token[], quoted: Token[]): boolean {
  const contraries = CONTRASTS.find((keys) => keys.includes(word.key)) ?? [];
  return quoted.some((other) => contraries.includes(other.key) && !hasToken(claim, other));
}

/** Whether a word that the quote lacks is another unit: "per minute" for "per second", `5M` for `5k`. */
export function isOtherUnit(word: Token, claim: Token[], quoted: Token[]): boolean {
  if (isUnit(word)) {
    const { dimension } = unitNamed(word.key) ?? {};
    return quoted.some(
      (other) =>
        isUnit(other) && unitNamed(other.key)?.dimension === dimension && !hasToken(claim, other),
    );
  }
  const before = claim[claim.indexOf(word) - 1];
  return before !== undefined && isFigure(before) && !word.lead && /^[a-z]{1,2}$/i.test(word.text);
}

/** Whether a capitalised word that the quote lacks stands where the quote has another: "Redis listens". */
export function isOtherName(word: Token, claim: Token[], quoted: Token[]): boolean {
  const following = (token: Token, tokens: Token[]) =>
    tokens.slice(tokens.indexOf(token) + 1).find(isContent)?.key;
  const isCapitalised = ({ text }: Token) => /^\p{Lu}/u.test(text);
  return (
    isCapitalised(word) &&
    quoted.some(
      (other) =>
        isCapitalised(other) &&
        isContent(other) &&
        !hasToken(claim, other) &&
        following(other, quoted) === following(word, claim),
    )
  );
}
