import { looksLikeHeader } from '../text-patterns.js';
import type { FlowItem } from '../office/flow.js';
import { isFigure } from '../tables/header-rows.js';
import type { WrittenRow } from '../tables/table-model.js';

/** A row with some text. Its cells have their columns, but for those that a cell above covers. */
export interface SheetRow extends WrittenRow {
  followsGap: boolean;
}

const textsOf = (row?: SheetRow) => row?.cells.map(({ text }) => text) ?? [];
const filledIn = (row?: SheetRow) => row?.cells.filter(({ text }) => text) ?? [];

/** A sheet is titles and tables, one under the other. An empty row by itself ends no table. */
export function sheetFlow(rows: SheetRow[]): FlowItem[] {
  const flow: FlowItem[] = [];
  let table: SheetRow[] | undefined;
  for (const [index, row] of rows.entries()) {
    const isLone = filledIn(row).length === 1;
    const [first, second] = isLone ? [rows[index + 1], rows[index + 2]] : [row, rows[index + 1]];
    const isLast = isLone && !first;
    if (table && row.followsGap && (isLast || opensTable(table, first, second))) table = undefined;
    if (!table && isLone) flow.push({ kind: 'text', text: textsOf(row).join('') });
    else if (table) table.push(row);
    else flow.push({ kind: 'table', rows: (table = [row]) });
  }
  return flow;
}

/** Whether a row is the header of another table than the one above. */
function opensTable(above: SheetRow[], row?: SheetRow, below?: SheetRow): boolean {
  const [last, names, values] = [textsOf(above.at(-1)), textsOf(row), textsOf(below)];
  const filled = filledIn(row);
  if (!below || filled.length < 2 || !looksLikeHeader(names, values)) return false;
  const isOverFigures = (name: string, column: number) =>
    !!name && !isFigure(name) && isFigure(values[column] ?? '');
  const isAmongFigures = names.every(
    (name, at) => !name || !isFigure(last[at] ?? '') || isOverFigures(name, at),
  );
  return (
    filled.every(({ isStrong }) => isStrong) ||
    (names.some(isOverFigures) && isAmongFigures && !names.some(isFigure))
  );
}
