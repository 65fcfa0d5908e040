import type { Span } from '../../documents/document-model.js';
import { between, matchesIn, trimmed } from '../spans.js';
import { after, type Line, skipWhile } from './lines.js';

export const GRID_BORDER = /^\+[-=:][-=:+]*\+$/;
export const COLUMN_BORDER = /^={2,} +=[= ]*$/;
const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{20000}-\u{3ffff}]/u;

export interface RstTable {
  /** A block is one stretch of the source, so each line of a wrapped row is a row of its own. */
  rows: Span[][];
  hasHeader: boolean;
}

export function gridTable(text: string, lines: Line[]): RstTable {
  const rows = lines
    .filter((line) => line.content.startsWith('|'))
    .map((line) => between(text, line, matchesIn(text, line, /(?<!\S)\||\|(?!\S)/g)).slice(1, -1));
  return { rows, hasHeader: lines.some((line) => /^\+:?=/.test(line.content)) };
}

/** A table of columns ends at a border with a blank line under it. */
export function columnTableEnd(lines: Line[], start: number): number {
  for (let index = start + 1; index < lines.length; index++) {
    const closes = COLUMN_BORDER.test(lines[index]?.content ?? '') && !lines[index + 1]?.content;
    if (closes) return index + 1;
  }
  return lines.length;
}

export function columnTable(text: string, lines: Line[]): RstTable {
  const borders = lines.filter((line) => COLUMN_BORDER.test(line.content));
  const { content = '', indent = 0 } = borders[0] ?? {};
  const columns = Array.from(content.matchAll(/ =/g), (gap) => indent + gap.index + 1);
  const rows = lines
    .filter((line) => /[^-= ]/.test(line.content))
    .map((line) => between(text, line, cutsAt(line, columns)));
  return { rows, hasHeader: borders.length > 2 };
}

/** The body of a `list-table` directive: `* -` opens a row and `-` a cell. */
export function listTable(text: string, body: Line[]): RstTable {
  const rows: Span[][] = [];
  const first = skipWhile(body, 0, (line) => !/^[*-] +-/.test(line.content));
  const rowIndent = body[first]?.indent ?? 0;
  let cellIndent = 0;
  for (let line of body.slice(first).filter(({ content }) => content)) {
    if (line.indent === rowIndent) {
      rows.push([]);
      line = after(line, '*');
      cellIndent = line.indent;
    }
    const cell = rows.at(-1)?.at(-1);
    if (line.indent === cellIndent) rows.at(-1)?.push(after(line, '-'));
    else if (cell) cell.end = line.end;
  }
  return {
    rows: rows.map((cells) => cells.map((cell) => trimmed(text, cell))),
    hasHeader: body.some((line) => /^:header-rows: *[1-9]/.test(line.content)),
  };
}

/** Columns are counted as a terminal shows them, where a Han character takes two. */
function cutsAt(line: Line, columns: number[]): Span[] {
  const cuts: Span[] = [];
  let column = line.indent;
  let offset = line.start;
  for (const character of line.content) {
    while (column >= (columns[cuts.length] ?? Infinity)) cuts.push({ start: offset, end: offset });
    column += WIDE.test(character) ? 2 : 1;
    offset += character.length;
  }
  return cuts;
}
