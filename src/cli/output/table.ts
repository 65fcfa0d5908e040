import stringWidth from 'string-width';
import { oneLine } from './sanitise.js';
import { style, unstyled } from './print.js';

type Cell = string | number | boolean | null | undefined | readonly string[];

export type Columns<Row> = Record<string, (row: Row) => Cell>;

/** `table(keys, { KEY: (key) => key.keyId, ROLES: (key) => key.roles })` */
export function table<Row>(rows: readonly Row[], columns: Columns<Row>): string {
  if (rows.length === 0) return 'None.';
  const header = Object.keys(columns).map(style.bold);
  return align([
    header,
    ...rows.map((row) => Object.values(columns).map((cell) => formatCell(cell(row)))),
  ]);
}

/** One name and value to a line. Those with no value are left out. */
export function fields(values: Record<string, Cell>): string {
  const present = Object.entries(values).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  return align(present.map(([name, value]) => [style.dim(name), formatCell(value)]));
}

/**
 * Aligns the lines in columns, or returns undefined if the result would be wider than `maxWidth`.
 */
export function alignWithin(lines: string[][], maxWidth: number): string | undefined {
  const text = align(lines);
  return text.split('\n').every((line) => stringWidth(unstyled(line)) <= maxWidth)
    ? text
    : undefined;
}

function formatCell(cell: Cell): string {
  return oneLine([cell ?? []].flat().join(',')) || '-';
}

/** By width on screen, where a Chinese character takes two columns. */
function align(lines: string[][]): string {
  const width = (cell: string) => stringWidth(unstyled(cell));
  const widths: number[] = [];
  for (const line of lines) {
    line.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, width(cell))));
  }
  const pad = (cell: string, column: number) =>
    cell + ' '.repeat((widths[column] ?? 0) - width(cell));
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n');
}
