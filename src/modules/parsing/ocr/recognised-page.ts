import type { TextRun } from '../pdf/pdf-file.js';
import { type HocrLine, type HocrWord, linesOfHocr } from './hocr.js';
import type { RecognisedPage } from './recognition.js';

/** Tesseract's confidence in a word, out of 100. */
const HIGH_CONFIDENCE = 80;
const LOW_CONFIDENCE = 60;
/** The share of unsure characters from which a page is doubtful. */
const MAX_UNSURE_SHARE = 0.08;
/** Sizes are estimates, so a line is a heading only if it is this much larger than the text. */
const HEADING_SIZE_RATIO = 1.25;
/** In multiples of the font size. The boxes of Chinese words are often far too narrow. */
const CELL_GAP = { latin: 0.9, han: 1.3 };

const HAN = /[\p{sc=Han}\u3000-\u303f\uff00-\uffef]/u;
/** Tesseract puts a space between all Chinese words, and around their punctuation. */
const UNSPACED =
  /\p{sc=Han} [\p{sc=Han},;:]|\p{sc=Han}[,;:] \p{sc=Han}|[\u3000-\u303f\uff00-\uffef] | [\u3000-\u303f\uff00-\uffef]/u;
/** The side of a table's cell, which is read as a bar. */
const RULE = /^[”“"'`_]*\|[”“"'`_|]*$/;
/** The characters that Tesseract reads a bullet as. */
const BULLET = /^(?:[e¢«°©®*+·]|[es]?。)$/;

/** Makes Tesseract's words into the phrases that a PDF would draw, row by row. */
export function recognisedPage(hocr: string, number: number): RecognisedPage {
  const { height, lines: all } = linesOfHocr(hocr);
  const words = all.flatMap((line) => line.words).filter(({ text }) => /[\p{L}\d]/u.test(text));
  const lines = all.filter(isText);
  const slope = medianOverWords(lines, (line) => line.slope);
  const bodySize = medianOverWords(lines, sizeOf);
  const runs = lines.flatMap((line) => {
    const size = sizeOf(line) > HEADING_SIZE_RATIO * bodySize ? sizeOf(line) : bodySize;
    const middle = (line.right - line.left) / 2;
    const y = line.y + line.slope * middle - slope * (line.left + middle);
    return phrasesOf(line.words, size).map(({ text, left, right }): TextRun => {
      const shift = slope * y;
      return { text, left: left + shift, right: right + shift, y, size, monospace: false };
    });
  });
  const unsure = words.filter(({ confidence }) => confidence < LOW_CONFIDENCE);
  const total = words.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0);
  const hasUnsureFigure = lines.some((line) =>
    line.words.some(({ text, confidence }) => confidence < LOW_CONFIDENCE && /\d/.test(text)),
  );
  return {
    number,
    height,
    runs: withEvenHeadings(inRows(runs)),
    confidence: total / Math.max(1, lengthOf(words)),
    isDoubtful: hasUnsureFigure || lengthOf(unsure) > MAX_UNSURE_SHARE * lengthOf(words),
  };
}

/**
 * Whether a line is text, and not a speck, stamp or drawing. Single words are kept, as one may be
 * "not".
 */
function isText({ words }: HocrLine): boolean {
  const letters = words.filter(({ text }) => /[\p{L}\d]/u.test(text));
  // The dots over a heading's letters are read as a line of single letters.
  if (letters.every(({ text }) => /^[a-z]$/.test(text))) return false;
  const sure = letters.filter(({ confidence }) => confidence >= HIGH_CONFIDENCE);
  const isPlausible = letters.every((word) => word.confidence >= LOW_CONFIDENCE);
  return lengthOf(sure) > 0.25 * lengthOf(letters) || (isPlausible && lengthOf(letters) > 2);
}

function sizeOf({ words, size, top, bottom, slope, left, right }: HocrLine): number {
  const height = bottom - top - Math.abs(slope) * (right - left);
  // Tesseract adds room for ascenders, which Chinese does not have.
  return words.some(({ text }) => HAN.test(text)) ? Math.min(size, 1.05 * height) : size;
}

function phrasesOf(words: HocrWord[], size: number): HocrWord[] {
  const phrases: HocrWord[] = [];
  let open: HocrWord | undefined;
  for (const [index, word] of words.entries()) {
    const next = words[index + 1];
    const isBullet = index === 0 && BULLET.test(word.text) && /^\P{Ll}/u.test(next?.text ?? '');
    const hans = [open?.text.slice(-1) ?? '', word.text.charAt(0)].filter((end) => HAN.test(end));
    const widest = size * (hans.length > 0 ? CELL_GAP.han : CELL_GAP.latin);
    const isPipe =
      /^[a-z]/.test(next?.text ?? '') &&
      (next?.left ?? 0) - (open?.right ?? -Infinity) < 2.2 * size;
    if (RULE.test(word.text) && !isPipe) open = undefined;
    else if (open && (word.left - open.right < widest || open.text === '•')) {
      open.text += UNSPACED.test(`${open.text.slice(-2).trim()} ${word.text.charAt(0)}`)
        ? word.text
        : ` ${word.text}`;
      open.right = Math.max(open.right, word.right);
    } else phrases.push((open = { ...word, text: isBullet ? '•' : word.text }));
  }
  return phrases;
}

/** Tesseract may give a table column by column. Columns of prose are put back in order later. */
function inRows(runs: TextRun[]): TextRun[] {
  let row: TextRun | undefined;
  const levelled = runs
    .toSorted((a, b) => a.y - b.y)
    .map((run) => {
      if (!row || run.y - row.y > 0.55 * row.size) row = run;
      return { ...run, y: row.y };
    });
  return levelled.sort((a, b) => a.y - b.y || a.left - b.left);
}

/** Gives headings of about the same size exactly the same size, so that they get one level. */
function withEvenHeadings(runs: TextRun[]): TextRun[] {
  const even = new Map<number, number>();
  let level = Infinity;
  for (const size of [...new Set(runs.map((run) => run.size))].sort((a, b) => b - a)) {
    if (size < 0.85 * level) level = size;
    even.set(size, level);
  }
  return runs.map((run) => ({ ...run, size: even.get(run.size) ?? run.size }));
}

/** The median over all words. */
function medianOverWords(lines: HocrLine[], measure: (line: HocrLine) => number): number {
  const values = lines.flatMap((line) => Array<number>(line.words.length).fill(measure(line)));
  return values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
}

function lengthOf(words: HocrWord[]): number {
  return words.reduce((sum, { text }) => sum + text.length, 0);
}
