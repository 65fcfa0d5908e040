import { dividesColumns } from '../tables/header-rows.js';
import type { WrittenRow } from '../tables/table-model.js';
import type { Cell, PageLine } from './page-lines.js';
import { fitsColumns, inColumns, isAligned } from './table-columns.js';

export type LineRow = WrittenRow & { line: PageLine };

/** The cells that stand for a table's columns: those of its header, unless most rows have more. */
export function columnsOf(header: PageLine, lines: PageLine[]): Cell[] {
  const wider = lines.filter(({ cells }) => cells.length > header.cells.length);
  const widest = wider.reduce<PageLine | undefined>(
    (most, line) => (line.cells.length >= (most?.cells.length ?? 0) ? line : most),
    undefined,
  );
  // Rows with merged cells, and a second row of the header, have fewer cells than there are columns.
  const hasPeer = wider.some((line) => line !== widest && widest && fitsColumns(line, widest));
  if (widest && hasPeer && wider.length >= lines.length / 2) return widest.cells;
  const last = wider.at(-1);
  const alike = wider.filter(({ cells }) => cells.length === last?.cells.length);
  return last && alike.length >= (lines.length - 2) / 2 && last !== lines[0]
    ? last.cells
    : header.cells;
}

/** The name of each column in the first row of a header. Undefined if its places do not tell. */
export function namesOf(
  header: PageLine,
  below: PageLine[],
  columns: Cell[],
): string[] | undefined {
  const { cells, size } = header;
  if (cells.length >= columns.length) return cells.map(({ text }) => text);
  const [second = [], third = []] = below.map((line) => inColumns(line.cells, columns));
  const asRow = (texts: string[]) => ({ texts, own: [], written: { cells: [] } });
  const divides = (names: string[]) => dividesColumns(asRow(names), asRow(second), asRow(third));

  // A name over several columns may stand anywhere above them.
  for (const lead of [0, 1, 2]) {
    for (const corner of new Set([lead, 0])) {
      const width = (columns.length - lead) / (cells.length - corner);
      if (!Number.isInteger(width) || width < 2) continue;
      const over = (column: number) =>
        column < lead
          ? cells.slice(0, corner)[column]
          : cells[corner + Math.floor((column - lead) / width)];
      const isAbove = cells.every((cell) => {
        const under = columns.filter((_, column) => over(column) === cell);
        const [left = 0, right = 0] = [under[0]?.left, under.at(-1)?.right];
        return cell.left < right + size && cell.right > left - size;
      });
      const names = columns.map((_, column) => over(column)?.text ?? '');
      if (isAbove && divides(names)) return names;
    }
  }
  const names = columns.map(
    (column) => cells.find((cell) => isAligned(cell, column, size))?.text ?? '',
  );
  if (names.filter(Boolean).length !== cells.length) return undefined;
  const startsColumns = cells.every((cell) =>
    columns.some(({ left }) => Math.abs(left - cell.left) < size / 2),
  );
  return !divides(names) || startsColumns ? names : undefined;
}

/** Rows under the given columns. Where rules run between only some rows, they bound a merged cell. */
export function bodyRows(
  lines: PageLine[],
  columns: Cell[],
  unwrap: (text: string) => string,
): LineRow[] {
  const hasRules = lines.slice(1).some(({ rulesAbove = [] }) => rulesAbove.length > 0);
  let above: string[] = [];
  return lines.map((line, index) => {
    const { cells, rulesAbove = [] } = line;
    if (cells.length === 1)
      return { line, cells: [{ text: unwrap(line.text), colspan: columns.length }] };
    const mayMerge = hasRules && !line.isRuled && lines[index - 1]?.page === line.page;
    const isMerged = ({ left, right }: Cell, column: number) =>
      (column === 0 || rulesAbove.length > 0) &&
      !rulesAbove.some(({ from, to }) => from < (left + right) / 2 && (left + right) / 2 < to);
    const own = inColumns(cells, columns).map(unwrap);
    above = own.map((text, column) => {
      const place = columns[column];
      return !text && mayMerge && place && isMerged(place, column) ? (above[column] ?? '') : text;
    });
    return { line, cells: above.map((text) => ({ text })) };
  });
}
