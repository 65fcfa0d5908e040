import type { Pairing } from './pairing.js';
import {
  hasToken,
  isContent,
  isFigure,
  isCodeName,
  isNegation,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { isFloating, isModal, significant, wordCount } from './word-classes.js';

/** A statement this short, with no figure, can match a longer sentence by chance. */
const FEW_WORDS = 3;

/**
 * Whether a sentence holds a short statement's words without asserting it, as "You can delete a
 * public snapshot from the console" holds those of "Snapshots are public".
 */
export function isPassingMention(pairing: Pairing, statement: Token[], source: Source): boolean {
  const { pairs, fromContext, skipped, trailing, beside } = pairing;
  const shared = pairs.map(([inClaim]) => inClaim);
  const rest = significant([...skipped, ...trailing, ...beside]);
  if (rest.length === 0 || shared.some(isFigure) || wordCount(shared) > FEW_WORDS) return false;

  const content = source.tokens.filter(isContent);
  const opening = content.find((token) => pairs.some(([, inSource]) => inSource === token));
  const startsElsewhere = rest.some(
    (token) => token.part === opening?.part && content.indexOf(token) < content.indexOf(opening),
  );
  // "You can edit a dataset" does say that a dataset can be edited.
  const isPassiveOfModal = statement.some(isModal) && source.tokens.some(isModal);
  const losesItsVerb = pairs.some(
    ([inClaim, inSource]) => inClaim.lead === 'be' && inSource.lead !== 'be',
  );
  // A term or a short lead-in is part of the sentence. A paragraph before a list is not.
  const isOwned = (token: Token) =>
    hasToken(source.owners, token) &&
    Math.min(wordCount(rest), wordCount(source.owners.filter(isContent)) / 2) <= FEW_WORDS;
  const isAside = (startsElsewhere && wordCount(rest) > 1) || (losesItsVerb && !isPassiveOfModal);
  return (
    (isAside && !pairs.some(isPassiveOfVerb)) ||
    fromContext.some((token) => !isOwned(token) && !mayNameTheSubject(token))
  );
}

/** "Backups are encrypted", from "The gateway encrypts backups". */
function isPassiveOfVerb([inClaim, inSource]: Pairing['pairs'][number]): boolean {
  return (
    inClaim.lead === 'be' &&
    inClaim.text.endsWith('ed') &&
    !inSource.lead &&
    inSource.text.endsWith('s')
  );
}

/** A heading can say what a sentence is about, but not what it asserts. */
function mayNameTheSubject(token: Token): boolean {
  if (isFloating(token)) return true;
  return token.lead !== 'be' && (isCodeName(token) || /^[\p{Lu}\p{sc=Han}]/u.test(token.text));
}

/** Under "Unsupported platforms", a list does not lend its items the word "supported". */
export function usesNegatedContextWord(
  { fromContext }: Pairing,
  { owners, headings }: Source,
): boolean {
  const context = [...owners, ...headings].filter(({ light }) => !light);
  return context.some((token, at) => {
    const next = context[at + 1];
    return isNegation(token) && next && fromContext.some((word) => sameToken(word, next));
  });
}
