import {
  hasToken,
  isContent,
  isFigure,
  allTokensOf,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { isFloating, isYes, significant, wordCount } from './word-classes.js';

const namingWords = (tokens: Token[]): Token[] =>
  significant(tokens.filter((t) => isContent(t) && !isFigure(t) && !isFloating(t) && !isYes(t)));

/** Returns the claim's words that could name a thing, and that its sources lack. */
export function unknownWordsIn(claim: Token[], sources: Source[]): Token[] {
  const known = allTokensOf(sources);
  return namingWords(claim).filter((word) => !hasToken(known, word));
}

/** The share of the claim's words that its sources hold, from 0 to 1. */
export function knownShareOf(claim: Token[], sources: Source[]): number {
  const known = allTokensOf(sources);
  const words = claim.filter(isContent);
  return wordCount(words.filter((word) => hasToken(known, word))) / (wordCount(words) || 1);
}

/**
 * Guesses a sentence's subject from word order: "redis listens", "the port of redis is", "by
 * redis".
 */
export function subjectOf(sentence: Token[]): Token[] {
  const content = sentence.filter(isContent);
  const words = namingWords(sentence).filter(({ text }) => !text.endsWith('ly'));
  const owner = words.find(
    (word) =>
      word.lead === 'by' ||
      (word.lead === 'of' && content[content.indexOf(word) + 1]?.lead === 'be'),
  );
  return owner ? [owner] : words.slice(0, 1);
}

/**
 * Finds a word of the claim that names another case than the source does: "on Windows" for "on
 * Linux", "the port of postgres" for "of redis", "its write timeout" for "read".
 */
export function findOtherCase(claim: Token[], sources: Source[]): Token | undefined {
  const quoted = sources.flatMap(({ tokens }) => tokens);
  const leftOut = namingWords(quoted).filter((word) => !hasToken(claim, word));
  const standsFor = (inClaim: Token, inSource: Token) => {
    const shared = (step: number) => {
      const [a, b] = [
        claim[claim.indexOf(inClaim) + step],
        quoted[quoted.indexOf(inSource) + step],
      ];
      return a && b && sameToken(a, b) ? a : undefined;
    };
    if (inClaim.proper && inSource.proper) return true;
    if (!shared(-1)) return false;
    // An inflected word is likely a verb, which a paraphrase may change.
    const isModifier =
      shared(1)?.kind === 'word' && shared(1)?.lead === '' && !/(?:s|ed|ing)$/.test(inClaim.text);
    return inClaim.lead === 'of' || (isModifier && claim.some(isFigure));
  };
  return unknownWordsIn(claim, sources).find((inClaim) =>
    leftOut.some((inSource) => inClaim.lead === inSource.lead && standsFor(inClaim, inSource)),
  );
}
