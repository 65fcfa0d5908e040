import type { Element, ParentNode } from 'domhandler';
import { findAll, findOne } from 'domutils';
import { spanCount, type WrittenRow } from '../tables/table-model.js';
import { childElements, classesOf, lineOf } from './html-tree.js';

const TAGS_BY_ROLE = new Map(
  Object.entries({
    ...{ table: 'table', grid: 'table', rowgroup: 'tbody', row: 'tr' },
    ...{ columnheader: 'th', rowheader: 'th', cell: 'td', gridcell: 'td' },
  }),
);

/** Gives a table that is made of other elements with ARIA roles the tags of a real one. */
export function renameAriaTables(page: ParentNode): void {
  for (const element of findAll(({ name }) => name === 'div' || name === 'span', page.children)) {
    const { attribs } = element;
    const tag = TAGS_BY_ROLE.get(attribs.role ?? '');
    if (!tag) continue;
    element.name = tag;
    for (const span of ['colspan', 'rowspan']) attribs[span] = attribs[`aria-${span}`] ?? '';
  }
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

export function writtenRows(table: Element): (WrittenRow & { element: Element })[] {
  const rows = rowsOf(table);
  // A cell spans no further than its `thead` or `tbody`, and with `rowspan="0"` just that far.
  const ends = new Map(rows.map(({ parent }, index) => [parent, index + 1]));
  return rows.map((element, index) => {
    const rest = (ends.get(element.parent) ?? 0) - index;
    const cells = cellsOf(element).map((cell) => {
      const { colspan, rowspan } = cell.attribs;
      const text = lineOf(cell);
      const bold = findOne(({ name }) => name === 'b' || name === 'strong', cell.children);
      return {
        text,
        colspan: spanCount(colspan),
        rowspan: rowspan === '0' ? rest : Math.min(rest, spanCount(rowspan)),
        isStrong: cell.name === 'th' || (bold !== null && lineOf(bold) === text),
      };
    });
    return { element, cells, isHeader: isHeaderRow(element) };
  });
}

function isHeaderRow(row: Element): boolean {
  if (row.parent && 'name' in row.parent && row.parent.name === 'thead') return true;
  const cells = cellsOf(row);
  const named = cells.filter((cell) => cell.name === 'th').length;
  const emptyCorner = named > 1 && named === cells.length - 1 && cells[0] && !lineOf(cells[0]);
  return named > 0 && (named === cells.length || emptyCorner === true);
}
