import type { Place } from '../retrieval/index.js';
import { readPlace } from './read-place.js';
import {
  areRivals,
  holds,
  isContent,
  isFigure,
  isNamed,
  knownFrom,
  type Token,
} from './rules/index.js';

const MOST_CORRECTIONS = 3;

/** The statement with its one unknown figure or name replaced by each that the sentences give instead. */
export function correctionsOf(statement: string, tokens: Token[], sentences: Place[]): string[] {
  const sources = sentences.map(readPlace);
  const known = knownFrom(sources);
  const [own, ...others] = tokens.filter(
    (token) => isContent(token) && (isFigure(token) || isName(token)) && !holds(known, token),
  );
  if (!own || others.length > 0 || !statement.includes(own.text)) return [];
  return sources
    .flatMap((source) => source.tokens)
    .filter(
      (theirs) =>
        (isFigure(own) ? areRivals(own, theirs) : isName(theirs)) && !holds(tokens, theirs),
    )
    .slice(0, MOST_CORRECTIONS)
    .map((theirs) => statement.replace(own.text, () => theirs.text));
}

const isName = (token: Token): boolean => isNamed(token) || token.proper;
