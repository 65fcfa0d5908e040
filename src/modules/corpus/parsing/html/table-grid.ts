import type { Element } from 'domhandler';
import { findOne } from 'domutils';
import { namesColumns } from '../labels.js';
import { UnreadableDocument } from '../unreadable-document.js';
import { childElements, classesOf, lineOf } from './html-tree.js';

const MOST_COLUMNS = 256;

interface TableGrid {
  /** One name for each column, joined from all the header rows. Empty if there are none. */
  header: string[];
  rows: { cells: string[]; element: Element }[];
}

export function rowsOf(table: Element): Element[] {
  return childElements(table, /^t(?:r|head|body|foot)$/).flatMap((child) =>
    child.name === 'tr' ? child : childElements(child, /^tr$/),
  );
}

export function cellsOf(row: Element): Element[] {
  return childElements(row, /^t[dh]$/);
}

/** Whether a table only arranges things on the page, as DocBook's notes and code listings do. */
export function isLayout(table: Element): boolean {
  const rows = rowsOf(table);
  if (table.attribs.role === 'presentation' || rows.length === 0) return true;
  if (/^(?:note|tip|important|warning|caution)\b/i.test(table.attribs.summary ?? '')) return true;
  if (rows.some(isHeaderRow)) return false;
  if (rows.length === 1 || classesOf(table).includes('hlist')) return true;
  return findOne((inner) => /^(?:h[1-6]|table)$/.test(inner.name), table.children) !== null;
}

/** A cell that spans rows is repeated in each, so that every row can be quoted alone. */
export function gridOf(table: Element, { firstRowIsHeader = false } = {}): TableGrid {
  const headerParts: string[][] = [];
  const rows: TableGrid['rows'] = [];
  const hanging: ({ text: string; until: number } | undefined)[] = [];

  for (const [index, element] of rowsOf(table).entries()) {
    const guessed = firstRowIsHeader && !index && namesColumns(cellsOf(element).map(lineOf));
    const isHeader = rows.length === 0 && (isHeaderRow(element) || guessed);
    const cells = hanging.map((cell) => (cell && cell.until > index ? cell.text : undefined));
    let column = 0;
    for (const cell of cellsOf(element)) {
      while (cells[column] !== undefined) column++;
      const content = lineOf(cell);
      const width = Math.min(spanOf(cell.attribs.colspan), Math.max(1, MOST_COLUMNS / 4 - column));
      for (let part = 0; part < width; part++, column++) {
        const text = part === 0 || isHeader ? content : '';
        cells[column] = text;
        hanging[column] = { text, until: index + spanOf(cell.attribs.rowspan) };
      }
      if (column > MOST_COLUMNS) {
        const reason = `has a table of more than ${MOST_COLUMNS} columns. Split the table.`;
        throw new UnreadableDocument('DOCUMENT_TOO_COMPLEX', reason);
      }
    }
    const filled = Array.from(cells, (text) => text ?? '');
    if (isHeader) headerParts.push(filled);
    else rows.push({ cells: filled, element });
  }

  const header = (headerParts.at(-1) ?? []).map((_, column) =>
    [...new Set(headerParts.map((parts) => parts[column]))].filter(Boolean).join(' '),
  );
  return { header, rows };
}

function isHeaderRow(row: Element): boolean {
  if (row.parent && 'name' in row.parent && row.parent.name === 'thead') return true;
  const cells = cellsOf(row);
  const named = cells.filter((cell) => cell.name === 'th').length;
  const emptyCorner = named > 1 && named === cells.length - 1 && cells[0] && !lineOf(cells[0]);
  return named > 0 && (named === cells.length || emptyCorner === true);
}

function spanOf(attribute: string | undefined): number {
  return Math.max(1, Number.parseInt(attribute ?? '', 10) || 1);
}
