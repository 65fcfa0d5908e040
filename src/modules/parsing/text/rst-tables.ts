import type { Span } from '../document-model.js';
import { trimmed } from '../spans.js';
import { csvRows } from './csv-cells.js';
import { columnsOf, gridGroups, groupsOf, inColumns, splitAtNames } from './drawn-tables.js';
import { irregularGrid } from './grid-table.js';
import { after, type Line, skipWhile, spanOfLines } from './lines.js';
import type { TextCell, TextTable } from './text-table.js';

export const COLUMN_BORDER = /^={2,} +=[= ]*$/;
const SPAN_RULE = /^-{2}[- ]*$/;

export function gridTable(text: string, lines: Line[]): TextTable {
  const end = lines.findIndex((line) => /^\+:?=/.test(line.content));
  const headerRows = end < 0 ? 0 : gridGroups(text, lines.slice(0, end)).length;
  return irregularGrid(text, lines) ?? { rows: gridGroups(text, lines), headerRows };
}

/** A table of columns ends at a border with a blank line under it. */
export function columnTableEnd(lines: Line[], start: number): number {
  for (let index = start + 1; index < lines.length; index++) {
    const closes = COLUMN_BORDER.test(lines[index]?.content ?? '') && !lines[index + 1]?.content;
    if (closes) return index + 1;
  }
  return lines.length;
}

export function columnTable(text: string, lines: Line[], border: Line): TextTable {
  const parts = groupsOf(lines, (line) => COLUMN_BORDER.test(line.content)).map((part) => {
    const rows: TextCell[][][][] = [];
    let from = 0;
    for (const [at, line] of part.entries()) {
      if (at === from || !SPAN_RULE.test(line.content)) continue;
      rows.push(splitAtNames(inColumns(text, part.slice(from, at - 1), border)));
      rows.push([spanningCells(text, part.slice(at - 1, at), line, border)]);
      from = at + 1;
    }
    return [...rows.flat(), ...splitAtNames(inColumns(text, part.slice(from), border))];
  });
  return { rows: parts.flat(), headerRows: parts.length > 1 ? (parts[0]?.length ?? 0) : 0 };
}

/** Dashes under a line join the columns that they run across. */
function spanningCells(text: string, lines: Line[], rule: Line, border: Line): TextCell[][] {
  const columns = columnsOf(border);
  const starts = [0, ...columnsOf(rule), Infinity].map(
    (start) => columns.filter((column) => column <= start).length + Number(start === Infinity),
  );
  return inColumns(text, lines, rule).map((cells) =>
    cells.map((cell, at) => ({
      ...cell,
      colspan: Math.max(1, (starts[at + 1] ?? 0) - (starts[at] ?? 0)),
    })),
  );
}

/** The body of a `list-table` directive: `* -` opens a row and `-` a cell. */
export function listTable(text: string, body: Line[]): TextTable {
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
    rows: rows.map((cells) => [cells.map((cell) => trimmed(text, cell))]),
    headerRows: statedHeaderRows(body),
  };
}

/** A `csv-table` directive. `content` is its body without the options. */
export function csvTable(text: string, body: Line[], content: Line[]): TextTable {
  const option = body.find((line) => line.content.startsWith(':header:'));
  const header = option ? csvRows(text, after(option, ':header:')) : [];
  const rows = content.some((line) => line.content) ? csvRows(text, spanOfLines(content)) : [];
  return {
    rows: [...header, ...rows].map((cells) => [cells]),
    headerRows: header.length + statedHeaderRows(body),
  };
}

function statedHeaderRows(body: Line[]): number {
  return Number(
    body.find(({ content }) => content.startsWith(':header-rows:'))?.content.slice(13) ?? 0,
  );
}
