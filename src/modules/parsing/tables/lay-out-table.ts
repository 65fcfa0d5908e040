import type { NewBlock } from '../outline.js';
import {
  dividesColumns,
  isFigure,
  joinedNames,
  isUnitsRow,
  readsAsHeader,
  restartsTable,
  spreadNames,
  isBoldAboveBody,
} from './header-rows.js';
import { gridOf } from './merged-cells.js';
import { repeatOmittedCells } from './omitted-cells.js';
import { fullWidthRows, groupName, OpenGroups } from './row-groups.js';
import type { GridRow, TableRow, WrittenRow } from './table-model.js';
import { withoutDecorativePictures } from './unread-pictures.js';

/** Header rows are capped, since each one lengthens every column's name. */
const MAX_HEADER_ROWS = 8;

/**
 * Normalises a table of any format so that each row can be read alone: merged cells are repeated, a
 * row carries the name of its group, and a header of several rows becomes one.
 */
export function layOutTable<Row extends WrittenRow>(
  written: Row[],
  { guessHeader = false } = {},
): TableRow<Row>[] {
  const grid = gridOf(withoutDecorativePictures(written));
  const fullWidth = fullWidthRows(grid);
  const plain = grid.filter((row) => !fullWidth.has(row));
  const headers = headersOf(plain, guessHeader);
  const inHeader = new Set([...headers.keys(), ...[...headers.values()].flatMap((h) => h.rows)]);
  const groups = groupsOf(grid, fullWidth, inHeader);
  repeatOmittedCells(grid, (row) => !fullWidth.has(row) && !inHeader.has(row));
  const open = new OpenGroups();
  return grid.flatMap((row, index): TableRow<Row>[] => {
    const [group, across, header] = [groups.get(row), fullWidth.get(row), headers.get(row)];
    if (group) open.add(group);
    if (header) return [{ ...row, role: 'header', texts: header.names }];
    if (group || inHeader.has(row)) return [];
    if (across) return [{ ...row, role: index === 0 ? 'title' : 'note', texts: [across] }];
    return [{ ...row, role: 'body', texts: open.label(withOneName(row)) }];
  });
}

/** Adds the rows as blocks, each owned by its header. `add` returns the index of the block. */
export function addRows<Row extends TableRow>(
  rows: Row[],
  introduction: number | undefined,
  add: (row: Row, placement: Pick<NewBlock, 'kind' | 'owner'>) => number | undefined,
): void {
  let lead = introduction;
  let header: number | undefined;
  for (const row of rows) {
    if (row.role === 'body') add(row, { kind: 'table-row', owner: header ?? lead });
    else if (row.role === 'header') header = add(row, { kind: 'table-header', owner: lead });
    else if (row.role === 'note') add(row, { kind: 'paragraph' });
    else lead = add(row, { kind: 'paragraph', owner: lead }) ?? lead;
  }
}

/** Finds the table's headers, keyed by the last row of each. */
function headersOf(rows: GridRow[], guess: boolean) {
  const headers = new Map<GridRow, { rows: GridRow[]; names: string[] }>();
  let usual: string | undefined;
  for (let at = 0, row = rows[0]; row; row = rows[++at]) {
    const opens =
      at === 0
        ? !!row.written.isHeader || isBoldHeader(rows) || (guess && readsAsHeader(rows))
        : restartsTable(row, rows[at + 1]) || (!!row.own[0]?.text && row.texts.join() === usual);
    if (!opens) continue;
    usual ??= row.texts.join();
    const parts = [row];
    const names = [row.texts];
    for (let next = rows[at + 1]; next && parts.length < MAX_HEADER_ROWS; next = rows[at + 1]) {
      const below = rows[at + 2];
      const isBoldToo =
        isBoldAboveBody(next, below) && isBoldAboveBody(row, below) && !next.texts.some(isFigure);
      if (dividesColumns(row, next, below)) names.push(spreadNames(names.pop() ?? []));
      else if (!next.written.isHeader && !isBoldToo && !isUnitsRow(next, below)) break;
      parts.push((row = next));
      names.push(row.texts);
      at++;
    }
    headers.set(row, { rows: parts, names: joinedNames(names) });
  }
  return headers;
}

function isBoldHeader([first, second, third]: GridRow[]): boolean {
  if (!first || !second) return false;
  return (
    isBoldAboveBody(first, second) ||
    (isBoldAboveBody(first, third) && isBoldAboveBody(second, third))
  );
}

/** The rows that name the rows below them, and not the whole table or the row above. */
function groupsOf(grid: GridRow[], fullWidth: Map<GridRow, string>, inHeader: Set<GridRow>) {
  const isBody = (row?: GridRow) => !!row && !fullWidth.has(row) && !inHeader.has(row);
  const [first, last] = [grid.findIndex(isBody), grid.findLastIndex(isBody)];
  const named = grid.flatMap((row, at) => {
    const name = groupName(fullWidth.get(row) ?? '');
    const next = grid[at + 1];
    return name && at < last ? [{ row, at, name, overHeader: !!next && inHeader.has(next) }] : [];
  });
  const [one, two] = named;
  const nestsAgain = named.some(({ at }, index) => index > 1 && named[index - 1]?.at === at - 1);
  const hasPeers = two?.at === 1 ? nestsAgain : one?.overHeader === two?.overHeader;
  if (one?.at === 0 && !hasPeers) named.shift();
  // A description under each row starts after the first row, and follows the last one too.
  const describesRows = (named[0]?.at ?? 0) > first && last < grid.length - 1;
  const alternates = named.every(({ at }) => !isBody(grid[at + 2]));
  return new Map(describesRows && alternates ? [] : named.map(({ row, name }) => [row, name]));
}

/** Keeps a row's name, such as "Total", in its first column only, though its cell spans more. */
function withOneName({ texts, own }: GridRow): string[] {
  const end = own[0]?.colspan ?? 1;
  return end === 1 ? texts : texts.map((text, column) => (column > 0 && column < end ? '' : text));
}
