import type { Pairing } from './pairing.js';
import {
  holds,
  isContent,
  isFigure,
  isNamed,
  isNegation,
  sameToken,
  type Source,
  type Token,
} from './token.js';
import { isFloating, isModal, telling, weightOf } from './word-classes.js';

/** So few words, with no figure among them, meet by chance in a longer sentence. */
const FEW_WORDS = 3;

/**
 * Whether a sentence holds a short statement's words without asserting it, as "You can delete a
 * public snapshot from the console" holds those of "Snapshots are public".
 */
export function isPassingMention(pairing: Pairing, statement: Token[], source: Source): boolean {
  const { pairs, borrowed, skipped, trailing, beside } = pairing;
  const shared = pairs.map(([own]) => own);
  const rest = telling([...skipped, ...trailing, ...beside]);
  if (rest.length === 0 || shared.some(isFigure) || weightOf(shared) > FEW_WORDS) return false;

  const content = source.tokens.filter(isContent);
  const opening = content.find((token) => pairs.some(([, theirs]) => theirs === token));
  const startsElsewhere = rest.some(
    (token) => token.part === opening?.part && content.indexOf(token) < content.indexOf(opening),
  );
  // "You can edit a dataset" does say that a dataset can be edited.
  const isPassiveOfModal = statement.some(isModal) && source.tokens.some(isModal);
  const losesItsVerb = pairs.some(([own, theirs]) => own.lead === 'be' && theirs.lead !== 'be');
  // A term or a short lead-in is part of the sentence. A paragraph before a list is not.
  const isOwned = (token: Token) =>
    holds(source.owners, token) &&
    Math.min(weightOf(rest), weightOf(source.owners.filter(isContent)) / 2) <= FEW_WORDS;
  const isAside = (startsElsewhere && weightOf(rest) > 1) || (losesItsVerb && !isPassiveOfModal);
  return (
    (isAside && !pairs.some(isPassiveOfVerb)) ||
    borrowed.some((token) => !isOwned(token) && !mayNameTheSubject(token))
  );
}

/** "Backups are encrypted", from "The gateway encrypts backups". */
function isPassiveOfVerb([own, theirs]: Pairing['pairs'][number]): boolean {
  return own.lead === 'be' && own.text.endsWith('ed') && !theirs.lead && theirs.text.endsWith('s');
}

/** A heading can say what a sentence is about, but not what it asserts. */
function mayNameTheSubject(token: Token): boolean {
  if (isFloating(token)) return true;
  return token.lead !== 'be' && (isNamed(token) || /^[\p{Lu}\p{sc=Han}]/u.test(token.text));
}

/** Under "Unsupported platforms", a list does not lend its items the word "supported". */
export function borrowsADeniedWord({ borrowed }: Pairing, { owners, headings }: Source): boolean {
  const context = [...owners, ...headings].filter(({ light }) => !light);
  return context.some((token, at) => {
    const next = context[at + 1];
    return isNegation(token) && next && borrowed.some((word) => sameToken(word, next));
  });
}
