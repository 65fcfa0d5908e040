import type { Span } from '../document-model.js';
import { between, matchesIn } from '../spans.js';
import { irregularGrid } from './grid-table.js';
import { type Line, skipWhile, widthOf } from './lines.js';
import type { TextTable } from './text-table.js';

export const GRID_BORDER = /^\+[-=:][-=:+]*\+$/;
const INNER_BORDER = /^\|?[ :]*[-=]{2}[-=:+| ]*$/;
const DASHED_COLUMNS = /^-{3,} +-{2}[- ]*$/;
const DASHES = /^-{6,}$/;
const MAX_HEADER_LINES = 4;

/**
 * The table that starts at a line, if one is drawn there in characters, as Pandoc, text browsers
 * and database shells do it. `end` is the index of the line after it.
 */
export function drawnTableAt(
  text: string,
  lines: Line[],
  at: number,
): (TextTable & { end: number }) | undefined {
  const [first = '', second = ''] = lines.slice(at, at + 2).map(({ content }) => content);
  if (GRID_BORDER.test(first) || (first.includes('|') && INNER_BORDER.test(second))) {
    const end = skipWhile(lines, at, ({ content }) => /^\+[-=:]|\||^-+\+/.test(content));
    const grid = irregularGrid(text, lines.slice(at, end));
    if (grid && (grid.headerRows > 0 || grid.rows.length > 2))
      return { ...grid, headerRows: Math.max(1, grid.headerRows), end };
    const groups = gridGroups(text, lines.slice(at, end));
    const [header = [], body = []] = groups;
    // A database shell draws no border between its rows.
    const rows = groups.length === 2 ? [header, ...splitAtNames(body)] : groups;
    return { rows, headerRows: Number(groups.length > 1), end };
  }
  if (DASHES.test(first)) return framedTableAt(text, lines, at);
  const rule = lines[at + 1];
  if (!first || !rule || !DASHED_COLUMNS.test(second)) return undefined;
  const end = skipWhile(lines, at, ({ content }) => content !== '');
  return { rows: splitAtNames(inColumns(text, lines.slice(at, end), rule)), headerRows: 1, end };
}

/** The lines between each pair of borders, as cells. */
export function gridGroups(text: string, lines: Line[]): Span[][][] {
  const barsIn = (line: Line) => matchesIn(text, line, /\|/g);
  const isBorder = ({ content }: Line) => content.startsWith('+') || INNER_BORDER.test(content);
  const groups = groupsOf(lines, isBorder);
  const usual = groups[0]?.[0] && barsIn(groups[0][0]).length;
  return groups.map((group) =>
    group.map((line) => {
      // Where a line has more bars than the first, those with no space beside them are text.
      const all = barsIn(line);
      const bars = all.length === usual ? all : matchesIn(text, line, /(?<!\S)\||\|(?!\S)/g);
      const cells = between(text, line, bars);
      return line.content.startsWith('|') && line.content.endsWith('|')
        ? cells.slice(1, -1)
        : cells;
    }),
  );
}

/** Cuts lines where the dashes or equals signs of `rule` start a column. Rules are left out. */
export function inColumns(text: string, lines: Line[], rule: Line): Span[][] {
  const columns = columnsOf(rule);
  return lines
    .filter((line) => /[^-= ]/.test(line.content))
    .map((line) => between(text, line, cutsAt(line, columns)));
}

/** Where each column but the first starts. */
export function columnsOf(rule: Line): number[] {
  return Array.from(rule.content.matchAll(/ [-=]/g), (gap) => rule.indent + gap.index + 1);
}

/** A line whose first cell is empty goes on with the row above. */
export function splitAtNames(lines: Span[][]): Span[][][] {
  const rows: Span[][][] = [];
  for (const cells of lines) {
    const open = cells[0]?.start === cells[0]?.end ? rows.at(-1) : undefined;
    if (open) open.push(cells);
    else rows.push([cells]);
  }
  return rows;
}

/** Dashes above and below, dashed columns under the header, and a blank line after each row. */
function framedTableAt(text: string, lines: Line[], at: number) {
  const opening = lines.slice(at + 1, at + 2 + MAX_HEADER_LINES);
  const height = opening.findIndex(({ content }) => !content || DASHED_COLUMNS.test(content));
  const rule = opening[height];
  if (height < 1 || !rule?.content) return undefined;
  const last = skipWhile(lines, at + 1, ({ content }) => !DASHES.test(content));
  if (lines[last]?.content !== lines[at]?.content) return undefined;
  const groups = groupsOf(lines.slice(at + 1, last), (line) => line === rule || !line.content);
  const rows = groups.map((group) => inColumns(text, group, rule));
  return { rows, headerRows: 1, end: last + 1 };
}

export function groupsOf(lines: Line[], divides: (line: Line) => boolean): Line[][] {
  const groups: Line[][] = [[]];
  for (const line of lines) {
    if (divides(line)) groups.push([]);
    else groups.at(-1)?.push(line);
  }
  return groups.filter((group) => group.length > 0);
}

function cutsAt(line: Line, columns: number[]): Span[] {
  const cuts: Span[] = [];
  let column = line.indent;
  let offset = line.start;
  for (const character of line.content) {
    while (column >= (columns[cuts.length] ?? Infinity)) cuts.push({ start: offset, end: offset });
    column += widthOf(character);
    offset += character.length;
  }
  // A line stops short of the empty cells at its end.
  return columns.map((_, index) => cuts[index] ?? { start: offset, end: offset });
}
