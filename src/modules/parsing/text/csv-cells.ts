import type { Span } from '../document-model.js';
import { matchesIn } from '../spans.js';
import type { TextCell } from './text-table.js';

const CELL = /[ \t]*(?:"((?:[^"]|""){0,5000})"[ \t]*|([^,\n]*))(,|\n\s*|$)/dg;

/** The rows of comma-separated values inside a document, each cell with its place in the source. */
export function csvRows(text: string, span: Span): TextCell[][] {
  const rows: TextCell[][] = [[]];
  for (const { match } of matchesIn(text, span, CELL)) {
    const [from = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    const start = span.start + from;
    rows.at(-1)?.push({ start, end: start + (match[1] ?? match[2]?.trimEnd() ?? '').length });
    if (match[3] !== ',') rows.push([]);
  }
  return rows.filter((cells) => cells.some(({ start, end }) => start < end));
}
