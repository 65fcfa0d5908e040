import { isContent, isFigure, type Source, type Token } from './token.js';

/**
 * The longest statement that is compared: about this many English content words, or Chinese
 * characters.
 */
export const MAX_TOKENS = 200;
/** In prose a word has few possible partners. Only repetitive text comes near this limit. */
const MAX_POSSIBLE_PAIRS = 2000;

/**
 * Pairing takes up to cubic time, so it is skipped for text that cannot match, is too long or is
 * too repetitive.
 */
export function isWorthPairing(statement: Token[], { tokens, owners, headings }: Source): boolean {
  if (statement.length > MAX_TOKENS || tokens.length > 2 * MAX_TOKENS) return false;
  const known = new Set([...tokens, ...owners, ...headings].map(slotOf));
  const slots = statement.filter(isContent).map(slotOf);
  // No finding has more than one word that the source lacks.
  if (slots.filter((slot) => !known.has(slot)).length > 1) return false;
  const sourceSlots = tokens.map(slotOf);
  const possiblePairs = slots.reduce(
    (sum, slot) => sum + sourceSlots.filter((other) => other === slot).length,
    0,
  );
  return possiblePairs <= MAX_POSSIBLE_PAIRS;
}

const slotOf = (token: Token): string => (isFigure(token) ? '#' : token.key);
