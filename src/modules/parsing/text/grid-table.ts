import type { Span } from '../document-model.js';
import { trimmed } from '../spans.js';
import { areasOf } from '../tables/merged-cells.js';
import { checkColumns } from '../unreadable-document.js';
import { type Line, widthOf } from './lines.js';
import type { TextCell, TextTable } from './text-table.js';

const CORNER = /\+(?=[-=:]{2})|(?<=[-=:]{2})\+/g;
const RULE = /^[-=:]+$/;

/**
 * A grid whose cells are found by where its lines run, since counting bars goes wrong when cells
 * are merged or hold a bar. Undefined if counting is enough, or if the lines do not meet.
 */
export function irregularGrid(text: string, lines: Line[]): TextTable | undefined {
  const corners = lines.flatMap(({ content }) =>
    /^[+|].*[+|]$/.test(content) && /\+[-=:]{2}/.test(content) ? cornersOf(content) : [],
  );
  const edges = [...new Set(corners)].sort((a, b) => a - b);
  const isRegular = ({ content }: Line) =>
    content.split(content.startsWith('+') ? '+' : '|').length === edges.length + 1;
  const width = (edges.at(-1) ?? 0) + 1;
  if (lines.every(isRegular) || lines.some(({ content }) => widthOf(content) !== width))
    return undefined;
  checkColumns(edges.length - 1);

  const offsets = lines.map((line) => offsetsOf(line, edges));
  const slot = (line: number, from: number, to: number): Span => ({
    start: (offsets[line]?.[from] ?? 0) + 1,
    end: offsets[line]?.[to] ?? 0,
  });
  const markAt = (line: number, edge: number) => text.charAt(offsets[line]?.[edge] ?? -1);
  const isRule = (line: number, column: number) => {
    const { start, end } = slot(line, column, column + 1);
    return /[-=+]/.test(markAt(line, column)) && RULE.test(text.slice(start, end));
  };
  const borders = [...lines.keys()].filter((line) => edges.some((_, at) => isRule(line, at)));
  const linesIn = (row: number, rows = 1) => {
    const [top = 0, bottom = 0] = [borders[row], borders[row + rows]];
    return Array.from({ length: bottom - top - 1 }, (_, line) => top + 1 + line);
  };
  const areas = areasOf(
    { rows: Math.max(0, borders.length - 1), columns: edges.length - 1 },
    {
      right: (row, column) => linesIn(row).every((line) => markAt(line, column + 1) === '|'),
      below: (row, column) => isRule(borders[row + 1] ?? 0, column),
    },
  );
  if (areas.some((_, row) => linesIn(row).length === 0)) return undefined;
  const rows = areas.map((cells) =>
    cells.map(({ row, column, rowspan, colspan }): TextCell => {
      const slots = linesIn(row, rowspan).map((line) => slot(line, column, column + colspan));
      const pieces = slots.map((piece) => trimmed(text, piece));
      return { ...slot(linesIn(row)[0] ?? 0, column, column + colspan), pieces, rowspan, colspan };
    }),
  );
  const spans = areas.map((_, row) => ({
    start: lines[linesIn(row)[0] ?? 0]?.start ?? 0,
    end: lines[linesIn(row).at(-1) ?? 0]?.end ?? 0,
  }));
  const headerRows = borders.findIndex((line) => /\+:?==/.test(lines[line]?.content ?? ''));
  return { rows: rows.map((cells) => [cells]), spans, headerRows: Math.max(0, headerRows) };
}

function cornersOf(content: string): number[] {
  let [column, from] = [0, 0];
  return Array.from(content.matchAll(CORNER), ({ index }) => {
    column += widthOf(content.slice(from, index));
    from = index;
    return column;
  });
}

/** Where in the text a line crosses each of the columns. */
function offsetsOf({ content, start }: Line, columns: number[]): number[] {
  const offsets: number[] = [];
  let [column, offset] = [0, start];
  for (const character of content) {
    while (column >= (columns[offsets.length] ?? Infinity)) offsets.push(offset);
    column += widthOf(character);
    offset += character.length;
  }
  return offsets;
}
