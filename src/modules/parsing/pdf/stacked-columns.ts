import { isFigure } from '../tables/header-rows.js';
import type { TextRun } from './pdf-file.js';

const MIN_ROWS = 3;

/**
 * Puts the cells of a table that was drawn column by column into rows. Lists are set in columns too,
 * so one column must hold a name over figures.
 */
export function inRowOrder(phrases: TextRun[]): TextRun[] {
  const ordered = [...phrases];
  const isBeside = (left?: TextRun, right?: TextRun) =>
    !!left && !!right && Math.abs(left.y - right.y) < 0.3 * left.size && left.right < right.left;
  for (let at = MIN_ROWS; at < phrases.length; at++) {
    let start = at - 1;
    const descends = (to: number) => (phrases[to - 1]?.y ?? Infinity) < (phrases[to]?.y ?? 0);
    if (descends(at)) continue;
    while (descends(start) && !isBeside(phrases[start], phrases[at])) start--;
    const rows = at - start;
    if (rows < MIN_ROWS) continue;
    const columns = [phrases.slice(start, at)];
    for (;;) {
      const next = phrases.slice(start + rows * columns.length).slice(0, rows);
      if (!columns.at(-1)?.every((cell, row) => isBeside(cell, next[row]))) break;
      columns.push(next);
    }
    const isNamed = (column: TextRun[]) =>
      column.every(({ text }, row) => isFigure(text) === row > 0);
    if (!columns.slice(1).some(isNamed)) continue;
    for (const [across, column] of columns.entries())
      for (const [row, cell] of column.entries())
        ordered[start + row * columns.length + across] = cell;
    at = start + rows * columns.length;
  }
  return ordered;
}
