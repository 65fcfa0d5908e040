import type { Span } from '../document-model.js';
import { drawnTableAt } from '../text/drawn-tables.js';
import { linesOf } from '../text/lines.js';
import type { TextTable } from '../text/text-table.js';

const SIGN_OF_TABLE = /^ {0,3}(?:\+[-:]{2}|-{3,} +-{2})/m;

/** The tables that Pandoc draws with dashes or as a grid, by the offset where each starts. */
export function pandocTables(text: string): Map<number, TextTable & Span> {
  const tables = new Map<number, TextTable & Span>();
  if (!SIGN_OF_TABLE.test(text)) return tables;
  const lines = linesOf(text);
  for (let at = 0; at < lines.length; at++) {
    const table = lines[at - 1]?.content ? undefined : drawnTableAt(text, lines, at);
    if (!table) continue;
    const span = { start: lines[at]?.start ?? 0, end: lines[table.end - 1]?.end ?? 0 };
    tables.set(span.start, { ...table, ...span });
    at = table.end - 1;
  }
  return tables;
}
