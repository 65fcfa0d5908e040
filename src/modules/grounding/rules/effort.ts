import { isContent, isFigure, type Source, type Token } from './token.js';

/** About as many English words that carry meaning, or Chinese characters. */
export const MOST_TOKENS = 200;
/** Prose has a few places for each word. Text that repeats itself has them all. */
const MOST_CHOICES = 2000;

/** Pairing takes up to cubic time, so it is spared what is hopeless, too long or too repetitive. */
export function isWorthPairing(statement: Token[], { tokens, owners, headings }: Source): boolean {
  if (statement.length > MOST_TOKENS || tokens.length > 2 * MOST_TOKENS) return false;
  const known = new Set([...tokens, ...owners, ...headings].map(slotOf));
  const slots = statement.filter(isContent).map(slotOf);
  // No finding has more than one word that the source lacks.
  if (slots.filter((slot) => !known.has(slot)).length > 1) return false;
  const theirs = tokens.map(slotOf);
  const choices = slots.reduce(
    (sum, slot) => sum + theirs.filter((other) => other === slot).length,
    0,
  );
  return choices <= MOST_CHOICES;
}

const slotOf = (token: Token): string => (isFigure(token) ? '#' : token.key);
