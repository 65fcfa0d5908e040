import type { Markup, Span } from '../document-model.js';
import { UNREAD_PICTURE } from '../icons.js';
import type { Outline } from '../outline.js';
import { renderedBlock } from '../rendering.js';
import { rowOf } from '../spans.js';
import { addRows, layOutTable } from './lay-out-table.js';
import type { TableRow, WrittenCell, WrittenRow } from './table-model.js';

const BOLD = /^(?:\*\*[^*]+\*\*|\*[^*]+\*|__[^_]+__|<(b|strong)>[^<]+<\/\1>)$/;
/** How a picture or an icon starts, in Markdown, AsciiDoc or reStructuredText. */
const PICTURE =
  /^(?:\[?!\[|<(?:img|svg|i class|span class="[^"]*icon|\w*Icon)|\{\{[<%] ?icon|(?:image|icon):|\.\. +image::)/;

type MarkedSpan = Span & { markup: Markup[] };
export type SourceCell = MarkedSpan & Omit<WrittenCell, 'text'>;

/** A row in the source text. Its span includes the syntax around its cells. */
export interface SourceRow extends Span {
  cells: SourceCell[];
  isHeader?: boolean;
}

/** Adds a table of a format whose stored text is its source. */
export function addSourceTable(
  outline: Outline,
  text: string,
  rows: SourceRow[],
  introduction?: number,
): void {
  const written = rows.map((row) => ({
    ...row,
    cells: row.cells.map((cell) => {
      const { start, end } = cell;
      const [source, shown] = [text.slice(start, end), renderedBlock(text, cell)];
      const isStrong = cell.isStrong ?? BOLD.test(source);
      return {
        ...cell,
        text: shown || (PICTURE.test(source.trim()) ? UNREAD_PICTURE : ''),
        isStrong,
      };
    }),
  }));
  addRows(layOutTable(written), introduction, (row, placement) => {
    const { cells, ...block } = rowOf(placedCells(row), (cell) => cell.markup);
    const isRow = placement.kind !== 'paragraph';
    return outline.add({ ...block, ...placement, cells: isRow ? cells : undefined });
  });
}

/**
 * A cell has to lie in its row's source. So text that comes from elsewhere is shown in the place of
 * a character of the syntax between the cells, or else of a neighbour, which is then shown whole.
 */
function placedCells(row: TableRow<Span & WrittenRow<MarkedSpan & WrittenCell>>): MarkedSpan[] {
  const { texts, own, written } = row;
  let position = written.start;
  let waiting = texts.filter(Boolean).length;
  return texts.map((shown, column) => {
    const cell = own[column];
    if (shown) waiting--;
    const limit = Math.max(position, written.end - waiting);
    if (cell?.text === shown && position <= cell.start && cell.end <= limit) {
      position = cell.end;
      const { start, end } = cell;
      return shown === UNREAD_PICTURE ? { ...cell, markup: [{ start, end, shown }] } : cell;
    }
    if (!shown || position === limit) return { start: position, end: position, markup: [] };
    const start = Math.max(position, Math.min(cell?.start ?? 0, limit - 1));
    const wanted = cell?.text ? cell.end : waiting === 0 ? limit : 0;
    position = Math.max(start + 1, Math.min(wanted, limit));
    return { start, end: position, markup: [{ start, end: position, shown }] };
  });
}
