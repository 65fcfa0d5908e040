import {
  ENTRY,
  LIST_MARKER,
  looksLikeHeader,
  looksLikeName,
  SENTENCE_END,
} from '../text-patterns.js';
import { isAside, withOverflow } from './split-tables.js';
import type { PageLine } from './page-lines.js';
import { fitsColumns } from './table-columns.js';
import { linePitchOf, textWidthOf } from './typography.js';

/** Lines that belong together. `first` is also the first of `lines`. */
export interface Passage {
  kind: 'heading' | 'prose' | 'code' | 'table';
  first: PageLine;
  lines: PageLine[];
}

export function passagesOf(lines: PageLine[], headings: Map<PageLine, number>): Passage[] {
  const pitch = linePitchOf(lines);
  const textWidth = textWidthOf(lines);
  // A document typed wholly in a fixed-width font is not code.
  const marksCode = lines.filter((line) => line.monospace).length < 0.8 * lines.length;
  const passages: Passage[] = [];
  const labels = groupLabels(lines, headings);
  const rowAt = (index: number) => lines[labels.has(lines[index]) ? index + 1 : index];

  function kindOf(line: PageLine, index: number): Passage['kind'] {
    if (headings.has(line)) return 'heading';
    if (line.isRuled ?? labels.has(line)) return 'table';
    const inCode = marksCode && line.monospace;
    const passage = passages.at(-1);
    if (
      (passage?.kind === 'table' && extendsTable(passage, line)) ||
      (!inCode && sharesColumns(line, rowAt(index + 1)))
    ) {
      return 'table';
    }
    return inCode ? 'code' : 'prose';
  }

  function continues(passage: Passage, last: PageLine, line: PageLine): boolean {
    if (passage.kind === 'table') {
      const isInGrid =
        last.isRuled && line.isRuled && Math.abs(line.y - last.bottom) < 2 * line.size;
      const opensPage = line.cells.length === 1 && line.page > last.page;
      return !!isInGrid || opensPage || labels.has(line) || extendsTable(passage, line);
    }
    if (line.standsAlone || line.opensNote) return false;
    const drop = (line.y - last.bottom) / last.size;
    if (line.page !== last.page || drop < 0.5) return false;
    if (passage.kind === 'code') return drop < 2.6 * pitch;
    if (passage.kind === 'heading') return drop < 1.5 && headings.get(line) === headings.get(last);
    const filled = (last.right - last.left) / textWidth;
    const ended = SENTENCE_END.test(last.text);
    if (ended && filled < 0.6) return false;
    // Lines of Chinese stand further apart than the Latin ones around them.
    const furthest = (!ended && filled > 0.9 ? 1.5 : 1.2) * pitch;
    return drop < furthest && continuesParagraph(passage, last, line);
  }

  for (const [index, line] of lines.entries()) {
    const kind = kindOf(line, index);
    const passage = passages.at(-1);
    const last = passage?.lines.at(-1);
    if (passage?.kind === 'table' && kind !== 'heading' && line.page - 1 === last?.page) {
      const whole = line.isRuled ? undefined : withOverflow(last, line);
      if (whole) passage.lines.splice(-1, 1, whole);
      const repeatsHeader = line.text === passage.first.text;
      if (whole || repeatsHeader) continue;
    }
    // The second row of a header that is repeated on each page.
    const isRepeat = line.page !== passage?.first.page && line.text === passage?.lines[1]?.text;
    if (isRepeat && kind === 'table' && lines[index - 1]?.text === passage.first.text) continue;
    // A line of a paragraph may happen to hold nothing but a command.
    const wrapsInto =
      passage?.kind === 'prose' && kind === 'code' && !SENTENCE_END.test(last?.text ?? '');
    if (passage && last && (passage.kind === kind || wrapsInto) && continues(passage, last, line)) {
      passage.lines.push(line);
    } else passages.push({ kind, first: line, lines: [line] });
  }
  return passages;
}

/** Two rows with empty cells may have no column in common but those of their header. */
function extendsTable({ first, lines }: Passage, line: PageLine): boolean {
  const last = lines.findLast(({ cells }) => cells.length > 1);
  const follows =
    !!last && (line.page > last.page || Math.abs(line.y - last.bottom) < 3 * line.size);
  return sharesColumns(last, line) || (follows && fitsColumns(first, line));
}

/** The short lines between two rows of a table that name the rows below them. */
function groupLabels(
  lines: PageLine[],
  headings: Map<PageLine, number>,
): Set<PageLine | undefined> {
  const textsOf = (line?: PageLine) => line?.cells.map(({ text }) => text) ?? [];
  const labels = new Set<PageLine | undefined>();
  const names = new Set<string | undefined>();
  for (const [index, line] of lines.entries()) {
    const [above, below] = [lines[index - 1], lines[index + 1]];
    if (line.cells.length > 1) names.add(line.cells[0]?.text);
    if (!above || !below || line.cells.length > 1 || headings.has(line)) continue;
    if (!fitsColumns(above, below) || !looksLikeName(line.text.replace(/[:：]$/, ''))) continue;
    const before = line.page === above.page ? line.y - above.bottom : below.y - line.bottom;
    const after = below.y - line.bottom;
    // A cell that wraps keeps closer to its row than the next row does.
    const isInStep = after > 0 && before > 0.85 * after && before < 3 * line.size;
    const followsHeader = !sharesColumns(lines[index - 2], above) && !labels.has(lines[index - 2]);
    const leadsData =
      names.has(textsOf(below)[0]) ||
      !looksLikeHeader(
        textsOf(below),
        textsOf(lines.slice(index + 2, index + 4).find(({ cells }) => cells.length > 1)),
      );
    const isName =
      /^\P{Ll}/u.test(line.text) &&
      /\p{L}/u.test(line.text) &&
      !line.monospace &&
      !isAside(line, above);
    if (isInStep && isName && (followsHeader || leadsData)) labels.add(line);
  }
  return labels;
}

function continuesParagraph({ first, lines }: Passage, last: PageLine, line: PageLine): boolean {
  if (LIST_MARKER.test(line.text) || Math.abs(line.size - last.size) > 0.2 * last.size)
    return false;
  if (/\p{L}[-\u00ad]$/u.test(last.text)) return true;
  if (ENTRY.test(first.text) && ENTRY.test(line.text)) return false;
  const shift = (line.left - last.left) / last.size;
  const hangs = lines.length === 1 && LIST_MARKER.test(first.text) && shift > 0;
  const firstWord = /^[!-~]*.?/u.exec(line.text)?.[0] ?? '';
  const room = (Math.max(first.right, line.right) - last.right) / last.size;
  const endsEarly = room > 0.6 * firstWord.length + 2;
  if (shift > 0.8 && !hangs) return !endsEarly && !SENTENCE_END.test(last.text);
  if (/^\p{Ll}/u.test(line.text) && !SENTENCE_END.test(last.text)) return true;
  if (shift < -0.8 && (lines.length > 1 || SENTENCE_END.test(last.text))) return false;
  return !endsEarly;
}

/** Justified lines may have wide spaces too, but no column's edge runs through both. */
function isLooseProse(line: PageLine, next: PageLine): boolean {
  const [fewer = [], more = []] = [line, next]
    .map(({ cells }) =>
      cells.slice(1).map(({ left }, at) => ({ from: cells[at]?.right ?? left, to: left })),
    )
    .sort((a, b) => a.length - b.length);
  return (
    Math.abs(line.right - next.right) < 1 &&
    [...fewer, ...more].every(({ from, to }) => to - from < 3 * line.size) &&
    fewer.some(({ from, to }) => !more.some((other) => from < other.to && other.from < to))
  );
}

/** Rows of one table have as many cells, or cells that start in line. */
function sharesColumns(line: PageLine | undefined, next: PageLine | undefined): boolean {
  if (!line || !next || line.cells.length < 2 || next.cells.length < 2) return false;
  if (line.page === next.page && Math.abs(next.y - line.bottom) > 8 * line.size) return false;
  if (line.page === next.page && isLooseProse(line, next)) return false;
  if (line.cells.length === next.cells.length) return true;
  const lefts = next.cells.slice(1).map((cell) => cell.left);
  return line.cells.some((cell) => lefts.some((left) => Math.abs(left - cell.left) < line.size));
}
