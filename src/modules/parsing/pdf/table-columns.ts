import type { Cell, PageLine } from './page-lines.js';

/** Whether two lines have the same columns, in the same places. */
export function linesUp({ cells, size }: PageLine, other: PageLine): boolean {
  if (cells.length < 2 || cells.length !== other.cells.length) return false;
  return cells.every((cell, column) => isAligned(cell, other.cells[column], size));
}

/** Like `linesUp`, but either line may have empty cells. */
export function fitsColumns(one: PageLine, other: PageLine): boolean {
  const [fewer, more] = one.cells.length < other.cells.length ? [one, other] : [other, one];
  const hasColumn = (cell: Cell) => more.cells.some((column) => isAligned(cell, column, one.size));
  return fewer.cells.length > 1 && fewer.cells.every(hasColumn);
}

/** Whether two cells are aligned flush left, flush right or centred. */
export function isAligned(cell: Cell, other: Cell | undefined, tolerance: number): boolean {
  if (!other) return false;
  const [left, right] = [cell.left - other.left, cell.right - other.right];
  return [left, right, (left + right) / 2].some((offset) => Math.abs(offset) < tolerance);
}

/**
 * Assigns cells to columns. An empty cell draws nothing, so a short row's cells go under the
 * nearest names.
 */
export function inColumns(cells: Cell[], columns: Cell[]): string[] {
  if (cells.length >= columns.length) return cells.map((cell) => cell.text);
  const parts = cells.flatMap((cell) => splitAtColumn(cell, columns));
  const columnOf = ({ left, right }: Cell) => {
    const overlaps = columns.map((name) => Math.min(right, name.right) - Math.max(left, name.left));
    return overlaps.indexOf(Math.max(...overlaps));
  };
  return columns.map((_, index) =>
    parts.flatMap((cell) => (columnOf(cell) === index ? cell.text : [])).join(' '),
  );
}

/** Whether it is clear which column each cell is in: none is left over, and none stands under the wrong name. */
export function sitsInColumns({ cells, size }: PageLine, columns: Cell[]): boolean {
  if (cells.length > columns.length) return false;
  const under = ({ left, right }: Cell) =>
    columns.flatMap((name, at) =>
      Math.min(right, name.right) - Math.max(left, name.left) > size / 2 ? at : [],
    );
  if (cells.length === columns.length)
    return cells.map(under).every((names, at) => names.length === 0 || names.includes(at));
  // A cell that reaches under the next name may have run into the next cell.
  return cells
    .flatMap((cell) => splitAtColumn(cell, columns))
    .every((cell) => under(cell).length < 2);
}

/** A number set to the right of its column may stand only a space away from the next cell. */
function splitAtColumn(cell: Cell, columns: Cell[]): Cell[] {
  const [, number, rest] = /^([\d.,%$€£¥+-]+) ([^]+)/.exec(cell.text) ?? [];
  const next = columns.findIndex(({ left }) => left > cell.left && left < cell.right);
  const [before, column] = [columns[next - 1], columns[next]];
  if (!number || !rest || !column || !before || before.right <= cell.left) return [cell];
  if (Math.abs(cell.left - before.left) < 0.5) return [cell];
  return [
    { text: number, left: cell.left, right: before.right },
    { text: rest, left: column.left, right: cell.right },
  ];
}
