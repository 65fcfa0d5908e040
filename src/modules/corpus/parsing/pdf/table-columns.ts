import type { Cell } from './page-lines.js';

/** An empty cell draws nothing, so a short row's cells go under the nearest column names. */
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

/** A number set to the right of its column may stand only a space away from the next cell. */
function splitAtColumn(cell: Cell, columns: Cell[]): Cell[] {
  const [, number, rest] = /^([\d.,%$€£¥+-]+) ([^]+)/.exec(cell.text) ?? [];
  const next = columns.findIndex(({ left }) => left > cell.left && left < cell.right);
  const [before, column] = [columns[next - 1], columns[next]];
  if (!number || !rest || !column || !before || before.right <= cell.left) return [cell];
  return [
    { text: number, left: cell.left, right: before.right },
    { text: rest, left: column.left, right: cell.right },
  ];
}
