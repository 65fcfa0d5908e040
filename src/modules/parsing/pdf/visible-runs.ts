import { countLeading } from '../../../common/binary-search.js';
import { cellStartsAmong } from './cell-starts.js';
import type { Drawing, Glyph, Rule } from './drawing.js';
import type { TextRun } from './pdf-file.js';

/** In multiples of the font size. */
const OVERPRINT_SHIFT = 0.12;
const STRIKE_HEIGHT = { lowest: 0.15, highest: 0.55 };
const MAX_FONT_SIZE = 40;
/** How far ahead the first glyph of a run is looked for. */
const MAX_SKIPPED_GLYPHS = 2000;
/** Squares of the page are numbered down each strip, with this many to a strip. */
const STRIP = 10_000;
const NEIGHBOURS = [-STRIP, 0, STRIP].flatMap((step) => [step - 1, step, step + 1]);

const keyOf = (text: string) => text.normalize('NFKD').replace(/\s/g, '');

interface Letter {
  letter: string;
  /** Undefined for a space. */
  glyph?: Glyph;
}

/**
 * Removes overprinted copies (fake bold) and struck-out text from runs, and splits runs where a
 * cell starts. Struck text keeps its width, so that the words around it stay one phrase.
 */
export function visibleRuns(runs: TextRun[], { glyphs, across, down }: Drawing): TextRun[] {
  const copies = copiesAmong(glyphs);
  const struck = struckAmong(glyphs, across);
  const starts = cellStartsAmong(glyphs.filter((glyph) => !copies.has(glyph)));
  if (copies.size + struck.size + starts.size + down.length === 0) return runs;
  let next = 0;
  return runs.flatMap((run) => {
    const first = startOf(run, glyphs, next);
    const letters = first === undefined ? undefined : lettersOf(run.text, glyphs, first);
    if (first === undefined || !letters) return run;
    next = first + new Set(letters.flatMap(({ glyph }) => glyph ?? [])).size;
    const originals = letters.filter(({ glyph }) => !glyph || !copies.has(glyph));
    const pieces = cutAtRules(originals, run, down).flatMap((piece) =>
      run.monospace ? [piece] : cutBefore(starts, piece),
    );
    return pieces.flatMap((piece) => {
      const drawn = piece.flatMap(({ glyph }) => glyph ?? []);
      const read = piece.filter(({ glyph }) => !glyph || !struck.has(glyph));
      const opensCell = !!drawn[0] && starts.has(drawn[0]) && !run.monospace;
      if (read.length === letters.length) return { ...run, opensCell };
      const text = read
        .map(({ letter }) => letter)
        .join('')
        .replace(/ +/g, ' ');
      return drawn[0]
        ? { ...run, text, opensCell, left: drawn[0].left, right: drawn.at(-1)?.right ?? 0 }
        : [];
    });
  });
}

function cutAtRules(
  letters: Letter[],
  { left, right, y, size }: TextRun,
  down: Rule[],
): Letter[][] {
  const cuts = down.filter(
    ({ at, from, to }) => left < at && at < right && from < y - size / 2 && y < to,
  );
  const pieces: Letter[][] = [[]];
  for (const [index, letter] of letters.entries()) {
    const [before, after] = [letters[index - 1]?.glyph, letters[index + 1]?.glyph];
    const isGap = !letter.glyph && before && after;
    if (isGap && cuts.some(({ at }) => before.right <= at && at <= after.left)) pieces.push([]);
    else pieces.at(-1)?.push(letter);
  }
  return pieces;
}

function cutBefore(starts: Set<Glyph>, letters: Letter[]): Letter[][] {
  const pieces: Letter[][] = [];
  for (const [index, letter] of letters.entries()) {
    const { glyph } = letter;
    if (index === 0 || (glyph && glyph !== letters[index - 1]?.glyph && starts.has(glyph)))
      pieces.push([]);
    pieces.at(-1)?.push(letter);
  }
  return pieces;
}

function startOf(run: TextRun, glyphs: Glyph[], from: number): number | undefined {
  for (let at = from; at < from + MAX_SKIPPED_GLYPHS; at++) {
    const glyph = glyphs[at];
    if (!glyph) break;
    const isThere = Math.abs(glyph.left - run.left) < run.size && Math.abs(glyph.y - run.y) < 1;
    if (isThere && keyOf(run.text).startsWith(keyOf(glyph.text))) return at;
  }
  return undefined;
}

/** Each character of the text with the glyph that draws it. Undefined if they do not agree. */
function lettersOf(text: string, glyphs: Glyph[], first: number) {
  const letters: Letter[] = [];
  let at = first - 1;
  let rest = '';
  for (const letter of text) {
    const key = keyOf(letter);
    if (key && !rest) rest = keyOf(glyphs[++at]?.text ?? '');
    if (!rest.startsWith(key)) return undefined;
    rest = rest.slice(key.length);
    letters.push({ letter, glyph: key ? glyphs[at] : undefined });
  }
  return letters;
}

function copiesAmong(glyphs: Glyph[]): Set<Glyph> {
  const copies = new Set<Glyph>();
  /** The last glyph that was drawn in each square of the page, two points wide, by its text. */
  const drawn = new Map<string, Map<number, Glyph>>();
  for (const glyph of glyphs) {
    const { text, left, right, y, size } = glyph;
    const squares = drawn.get(text) ?? new Map<number, Glyph>();
    const square = Math.round(left / 2) * STRIP + Math.round(y / 2);
    const shift = Math.min(OVERPRINT_SHIFT * size, 0.4 * (right - left));
    const isUnder = (other?: Glyph) =>
      !!other && Math.abs(other.left - left) < shift && Math.abs(other.y - y) < shift;
    if (NEIGHBOURS.some((step) => isUnder(squares.get(square + step)))) copies.add(glyph);
    else drawn.set(text, squares.set(square, glyph));
  }
  return copies;
}

/** A line strikes text if it runs through the middle of it, and ends about where that text does. */
function struckAmong(glyphs: Glyph[], lines: Rule[]): Set<Glyph> {
  const downwards = lines.length > 0 ? glyphs.toSorted((a, b) => a.y - b.y) : [];
  const above = (limit: number) => countLeading(downwards, ({ y }) => y < limit);
  const struck = lines.flatMap(({ at, from, to }) => {
    const crossed = downwards
      .slice(above(at), above(at + STRIKE_HEIGHT.highest * MAX_FONT_SIZE))
      .filter(({ left, right, y, size }) => {
        const [middle, height] = [(left + right) / 2, (y - at) / size];
        const isAtHeight = height > STRIKE_HEIGHT.lowest && height < STRIKE_HEIGHT.highest;
        return isAtHeight && from < middle && middle < to;
      });
    const covered = crossed.reduce((sum, { left, right }) => sum + right - left, 0);
    const startsAt = crossed.some(({ left, size }) => left - from < size);
    const endsAt = crossed.some(({ right, size }) => to - right < size);
    return startsAt && endsAt && covered > 0.3 * (to - from) ? crossed : [];
  });
  return new Set(struck);
}
