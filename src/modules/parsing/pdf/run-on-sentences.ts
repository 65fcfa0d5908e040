import { LIST_MARKER, SENTENCE_END } from '../text-patterns.js';
import type { Passage } from './passages.js';

const MAX_NOTES = 30;
/** Words that end no sentence, and no line that is complete without a full stop. */
const UNFINISHED_ENDING =
  /(?:,| (?:an?|the|of|to|for|in|on|at|by|with|from|than|and|or|is|are|after|within))$/;

/** The passage that finishes the last sentence of this one, after a break and any footnotes. */
export function continuationOf(passages: Passage[], index: number): Passage | undefined {
  const [passage, ...later] = passages.slice(index, index + MAX_NOTES);
  const last = passage?.lines.at(-1);
  if (!last || passage?.kind !== 'prose' || SENTENCE_END.test(last.text)) return undefined;
  const next = later.find(
    ({ first }) =>
      first.page > last.page ||
      first.y < last.y ||
      (first.size > 0.92 * last.size && !first.opensNote),
  );
  if (next?.kind !== 'prose') return undefined;
  const { page, y, text, left, right, size } = next.first;
  const isSameSize = Math.abs(size - last.size) < 0.05 * size;
  if ((page === last.page && y >= last.y) || (next !== later[0] && !isSameSize)) return undefined;
  if (/^\p{Ll}/u.test(text)) return next;
  const isFull = last.text.length > 20 && last.right - last.left > right - left - 2 * size;
  const wraps = passage.lines.length > 1 && last.right > passage.first.right - 3 * size;
  const goesOn = /^\p{sc=Han}/u.test(text)
    ? isFull
    : UNFINISHED_ENDING.test(last.text) || (isFull && wraps && /^\d/.test(text));
  return goesOn && !LIST_MARKER.test(text) ? next : undefined;
}
