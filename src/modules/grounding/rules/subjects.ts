import {
  holds,
  isContent,
  isFigure,
  knownFrom,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { isFloating, isYes, telling, weightOf } from './word-classes.js';

const namingWords = (tokens: Token[]): Token[] =>
  telling(tokens.filter((t) => isContent(t) && !isFigure(t) && !isFloating(t) && !isYes(t)));

/** The claim's words that could name a thing, and that its sources lack. */
export function strangersIn(claim: Token[], sources: Source[]): Token[] {
  const known = knownFrom(sources);
  return namingWords(claim).filter((word) => !holds(known, word));
}

/** The share of the claim's words that its sources hold, from 0 to 1. */
export function knownShareOf(claim: Token[], sources: Source[]): number {
  const known = knownFrom(sources);
  const words = claim.filter(isContent);
  return weightOf(words.filter((word) => holds(known, word))) / (weightOf(words) || 1);
}

/** What a sentence is about, as far as word order tells: "redis listens", "the port of redis is", "by redis". */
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

/** "On Windows" for "on Linux", "the port of postgres" for "of redis", "its write timeout" for "read". */
export function findOtherCase(claim: Token[], sources: Source[]): Token | undefined {
  const quoted = sources.flatMap(({ tokens }) => tokens);
  const leftOut = namingWords(quoted).filter((word) => !holds(claim, word));
  const standsFor = (own: Token, theirs: Token) => {
    const shared = (step: number) => {
      const [a, b] = [claim[claim.indexOf(own) + step], quoted[quoted.indexOf(theirs) + step]];
      return a && b && sameToken(a, b) ? a : undefined;
    };
    if (own.proper && theirs.proper) return true;
    if (!shared(-1)) return false;
    // An inflected word is likely a verb, which a paraphrase may change.
    const isModifier =
      shared(1)?.kind === 'word' && shared(1)?.lead === '' && !/(?:s|ed|ing)$/.test(own.text);
    return own.lead === 'of' || (isModifier && claim.some(isFigure));
  };
  return strangersIn(claim, sources).find((own) =>
    leftOut.some((theirs) => own.lead === theirs.lead && standsFor(own, theirs)),
  );
}
