import { asExponent, asSubscript } from '../exponents.js';
import { LIST_MARKER } from '../text-patterns.js';
import type { Rule } from './drawing.js';
import type { TextRun } from './pdf-file.js';

/** In multiples of the font size. */
const WORD_GAP = 0.15;
export const CELL_GAP = 0.9;
const MAX_CELL_HEIGHT = 12;
const LINE_PITCH = 1.7;
const HAN_EDGE = /^[\p{sc=Han}\u3000-\u303f\uff00-\uffef]{2}$/u;

export interface Cell {
  /** With a newline where the cell wraps. */
  text: string;
  left: number;
  right: number;
}

/** A line of text, or a table row with all the lines of its cells. */
export interface PageLine extends TextRun {
  page: number;
  /** The lowest baseline; `y` is the highest. */
  bottom: number;
  cells: Cell[];
  /** Set on a row whose cells come from ruling lines, with merged cells repeated. */
  isRuled?: boolean;
  /** The lines that are drawn between a row and the one before. */
  rulesAbove?: Rule[];
}

/**
 * Groups phrases into lines and rows, in the given order, which is reading order even across
 * columns.
 */
export function pageLines(phrases: TextRun[], page: number): PageLine[] {
  const lines: PageLine[] = [];
  for (const phrase of phrases) {
    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    const { text, left, right } = phrase;
    if (line && cell && standsBeside(phrase, line, cell)) {
      if (line.cells.length === 1) absorbWrappedLines(lines, phrase);
      line.cells.push({ text, left, right });
      extend(line, phrase);
    } else if (line && cell && wrapsLastCell(phrase, line)) {
      cell.text += `\n${text}`;
      cell.right = Math.max(cell.right, right);
      extend(line, phrase);
    } else lines.push({ ...phrase, page, bottom: phrase.y, cells: [{ text, left, right }] });
  }
  return lines.map((line) => ({ ...line, text: line.cells.map((cell) => cell.text).join(' ') }));
}

/** Joins runs on one baseline that no more than a space separates. */
export function phrasesOf(runs: TextRun[]): TextRun[] {
  const phrases: TextRun[] = [];
  const joined = withScriptsJoined(runs);
  for (const [index, run] of joined.entries()) {
    const last = phrases.at(-1);
    const size = Math.max(run.size, last?.size ?? 0);
    const gap = (run.left - (last?.right ?? 0)) / size;
    if (!last || Math.abs(run.y - last.y) > 0.6 * size || gap < -1) phrases.push({ ...run });
    else if ((gap > CELL_GAP || run.opensCell) && !isMarker(last.text)) phrases.push({ ...run });
    else if (shiftOf(run, last) !== 0 && gap < 0.3) {
      last.text += scriptText(run, last, joined[index + 1]);
      last.right = run.right;
    } else {
      const opensNote = shiftOf(last, run) > 0 && /^(?:\d{1,3}|[*†‡])$/.test(last.text);
      const spaced = gap > WORD_GAP && !HAN_EDGE.test(last.text.slice(-1) + run.text.charAt(0));
      if (run.text.length > last.text.length) Object.assign(last, { size: run.size, y: run.y });
      last.text += spaced || opensNote ? ` ${run.text}` : run.text;
      last.right = run.right;
      last.monospace &&= run.monospace;
      last.standsAlone ??= run.standsAlone;
      last.opensNote ||= opensNote;
    }
  }
  return phrases
    .map((phrase) => ({ ...phrase, text: phrase.text.trim() }))
    .filter(({ text }) => text);
}

/** Above zero for small text that is raised over the line of `base`, and below for lowered text. */
function shiftOf(run: TextRun, base: TextRun): number {
  const rise = (base.y - run.y) / base.size;
  return run.size < 0.9 * base.size && (rise > 0.15 || rise < -0.08) ? rise : 0;
}

/**
 * Joins the pieces of a superscript or subscript, whose sign and digits often come from two fonts.
 */
function withScriptsJoined(runs: TextRun[]): TextRun[] {
  const joined: TextRun[] = [];
  for (const run of runs) {
    const [base, last] = [joined.at(-2), joined.at(-1)];
    const isSame = last && Math.abs(run.y - last.y) < 0.5 && Math.abs(run.size - last.size) < 0.5;
    const touches = isSame && Math.abs(run.left - last.right) < 0.3 * run.size;
    if (touches && base && shiftOf(last, base) !== 0 && Math.abs(last.y - base.y) < 0.6 * base.size)
      joined[joined.length - 1] = { ...last, text: last.text + run.text, right: run.right };
    else joined.push(run);
  }
  return joined;
}

function scriptText(run: TextRun, base: TextRun, next?: TextRun): string {
  const text = run.text.trim();
  if (shiftOf(run, base) < 0) {
    const touches = next && Math.abs(next.left - run.right) < WORD_GAP * base.size;
    return asSubscript(base.text, text, touches ? next.text : '') ?? text;
  }
  // After a sentence or a clause, a number marks a footnote.
  if (/[.,;。，；]$/.test(base.text) && /^\d{1,3}$/.test(text)) return '';
  return asExponent(base.text, text) ?? text;
}

function isMarker(text: string): boolean {
  return text.length < 6 && LIST_MARKER.exec(`${text} `)?.[0].trim() === text.trim();
}

function standsBeside(phrase: TextRun, line: PageLine, last: Cell): boolean {
  const drop = (phrase.y - line.bottom) / line.size;
  const isRight = phrase.left > (phrase.opensCell ? last.left : last.right);
  return !phrase.opensColumn && isRight && drop < 0.9 && drop > -MAX_CELL_HEIGHT;
}

function wrapsLastCell(phrase: TextRun, line: PageLine): boolean {
  const neighbour = line.cells.at(-2);
  if (!neighbour || phrase.left <= neighbour.right) return false;
  return phrase.y >= line.y && phrase.y - line.bottom < LINE_PITCH * line.size;
}

/** A first cell that wraps looks like several lines, until the second cell starts beside them. */
function absorbWrappedLines(lines: PageLine[], beside: TextRun): void {
  for (;;) {
    const [above, line] = lines.slice(-2);
    const cell = line?.cells[0];
    if (!above || !line || !cell || above.cells.length > 1 || above.right > beside.left) return;
    if (above.y < beside.y - 0.8 * line.size || above.y > line.y) return;
    cell.text = `${above.text}\n${cell.text}`;
    cell.right = Math.max(cell.right, above.right);
    line.y = above.y;
    lines.splice(-2, 1);
  }
}

function extend(line: PageLine, phrase: TextRun): void {
  line.right = Math.max(line.right, phrase.right);
  line.y = Math.min(line.y, phrase.y);
  line.bottom = Math.max(line.bottom, phrase.y);
  line.monospace &&= phrase.monospace;
}
