import { SENTENCE_END } from '../text-patterns.js';
import type { TextRun } from './pdf-file.js';

const MIN_LINES = 3;
const MAX_COLUMNS = 6;
/** In multiples of the font size. */
const MIN_COLUMN_WIDTH = 9;
const MAX_LINE_GAP = 1.9;

/**
 * Puts columns of prose one after the other, where their lines were drawn in turn across the
 * gutter. The cells of a table are drawn like that too, but their sentences do not run on downwards.
 */
export function inReadingOrder(phrases: TextRun[], depth = 1): TextRun[] {
  const ordered: TextRun[][] = [];
  let done = 0;
  for (let at = 1; at < phrases.length && depth < MAX_COLUMNS; at++) {
    const [one, other] = [phrases[at - 1], phrases[at]];
    if (at <= done || !one || !other || other.left <= one.right) continue;
    if (Math.abs(other.y - one.y) > MAX_LINE_GAP * one.size) continue;
    const gutter = other.left - other.size * 0.8;
    const isLeft = (phrase: TextRun) => phrase.left < (one.right + gutter) / 2;
    const fits = (phrase?: TextRun, neighbour?: TextRun) =>
      !!phrase &&
      !!neighbour &&
      (!isLeft(phrase) || phrase.right < gutter) &&
      Math.abs(phrase.size - one.size) < 0.3 * one.size &&
      Math.abs(phrase.y - neighbour.y) < MAX_LINE_GAP * one.size;
    let [start, end] = [at - 1, at + 1];
    while (start > done && fits(phrases[start - 1], phrases[start])) start--;
    while (fits(phrases[end], phrases[end - 1])) end++;
    const stretch = phrases.slice(start, end);
    const [left, right] = [stretch.filter(isLeft), stretch.filter((phrase) => !isLeft(phrase))];
    const second = right.filter((phrase) => phrase.left < other.left + 3 * other.size);
    if (isProse(left) && isProse(second)) {
      const rest = right.map((phrase, index) =>
        index ? phrase : { ...phrase, opensColumn: true },
      );
      ordered.push(phrases.slice(done, start), left, inReadingOrder(rest, depth + 1));
      done = end;
    }
    at = end;
  }
  return [...ordered.flat(), ...phrases.slice(done)];
}

/** Whether most lines fill the column, and go on in mid-sentence in the next. */
function isProse(lines: TextRun[]): boolean {
  const edge = lines.reduce((most, { right }) => Math.max(most, right), 0);
  const wrapping = lines.filter(({ text, left, right, size }, index) => {
    const isFull = right - left > Math.max(MIN_COLUMN_WIDTH * size, 0.7 * (edge - left));
    const next = lines[index + 1]?.text ?? '';
    return isFull && !SENTENCE_END.test(text) && /^[\p{Ll}\p{sc=Han}]/u.test(next);
  });
  const hasSentences = lines.some(({ text }) => /\p{L}[.!?](?: |$)|[。！？]/u.test(text));
  return lines.length >= MIN_LINES && hasSentences && wrapping.length >= 0.45 * lines.length;
}
