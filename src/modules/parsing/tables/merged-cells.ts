import { PARSING_LIMITS } from '../limits.js';
import { checkColumns, checkTextLength } from '../unreadable-document.js';
import type { GridRow, WrittenRow } from './table-model.js';

/** Spans are capped, since authors write a huge `colspan` to mean "the rest of the row". */
const MAX_COLSPAN = PARSING_LIMITS.columns / 4;

/** Puts each cell in its column, and repeats a merged one in every place that it covers. */
export function gridOf<Row extends WrittenRow>(rows: Row[]): GridRow<Row>[] {
  const hanging: ({ text: string; until: number } | undefined)[] = [];
  let length = 0;
  let width = 0;
  const grid = rows.map((written, row) => {
    const taken = hanging.map((cell) => (cell && cell.until > row ? cell.text : undefined));
    const own: GridRow<Row>['own'] = [];
    let column = 0;
    for (const cell of written.cells) {
      while (taken[column] !== undefined) column++;
      own[column] = cell;
      const end = column + Math.min(cell.colspan ?? 1, Math.max(1, MAX_COLSPAN - column));
      for (; column < end; column++) {
        taken[column] = cell.text;
        if (cell.rowspan) hanging[column] = { text: cell.text, until: row + cell.rowspan };
      }
      checkColumns(column);
    }
    const texts = Array.from(taken, (text) => text ?? '');
    width = Math.max(width, own.length);
    length += texts.reduce((sum, text) => sum + text.length, 0);
    checkTextLength(length);
    return { written, texts, own };
  });
  // A column in which no cell starts has no width on the page.
  for (const { texts } of grid) texts.length = Math.min(texts.length, width);
  return grid;
}

export interface GridArea {
  row: number;
  column: number;
  rowspan: number;
  colspan: number;
}

/** The cells of a drawn grid, row by row. Neighbours with no line between them are one cell. */
export function areasOf(
  size: { rows: number; columns: number },
  isRuled: Record<'right' | 'below', (row: number, column: number) => boolean>,
): GridArea[][] {
  const coveredUntil: number[] = [];
  const isCovered = (row: number, column: number) => (coveredUntil[column] ?? 0) > row;
  return Array.from({ length: size.rows }, (_, row) => {
    const areas: GridArea[] = [];
    for (let column = 0; column < size.columns; column++) {
      if (isCovered(row, column)) continue;
      let [right, bottom] = [column + 1, row + 1];
      while (right < size.columns && !isRuled.right(row, right - 1) && !isCovered(row, right))
        right++;
      while (bottom < size.rows && !isRuled.below(bottom - 1, column)) bottom++;
      for (let covered = column; covered < right; covered++) coveredUntil[covered] = bottom;
      areas.push({ row, column, rowspan: bottom - row, colspan: right - column });
    }
    return areas;
  });
}
