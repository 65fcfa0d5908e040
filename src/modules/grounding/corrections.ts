import type { Place } from '../retrieval/index.js';
import { readPlace } from './read-place.js';
import {
  areConflictingFigures,
  hasToken,
  isContent,
  isFigure,
  isName,
  allTokensOf,
  type Token,
} from './rules/index.js';

const MAX_CORRECTIONS = 3;

/** The statement with its one unknown figure or name replaced by each that the sentences give instead. */
export function correctionsOf(statement: string, tokens: Token[], sentences: Place[]): string[] {
  const sources = sentences.map(readPlace);
  const known = allTokensOf(sources);
  const [inClaim, ...others] = tokens.filter(
    (token) => isContent(token) && (isFigure(token) || isName(token)) && !hasToken(known, token),
  );
  if (!inClaim || others.length > 0 || !statement.includes(inClaim.text)) return [];
  return sources
    .flatMap((source) => source.tokens)
    .filter(
      (inSource) =>
        (isFigure(inClaim) ? areConflictingFigures(inClaim, inSource) : isName(inSource)) &&
        !hasToken(tokens, inSource),
    )
    .slice(0, MAX_CORRECTIONS)
    .map((inSource) => statement.replace(inClaim.text, () => inSource.text));
}
