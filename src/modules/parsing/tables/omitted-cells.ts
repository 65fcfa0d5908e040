import { checkTextLength } from '../unreadable-document.js';
import type { GridRow } from './table-model.js';

const DITTO = /^(?:〃|同上|ditto)$/i;

/** Fills ditto marks and omitted group names from the row above, as a reader would. */
export function repeatOmittedCells(grid: GridRow[], isBody: (row: GridRow) => boolean): void {
  const stretches: GridRow[][] = [[]];
  for (const row of grid) {
    if (isBody(row)) stretches.at(-1)?.push(row);
    else stretches.push([]);
  }
  let length = 0;
  for (const rows of stretches) {
    const repeatsNames = namesGroups(rows);
    for (const [index, { texts }] of rows.entries()) {
      for (const [column, text] of texts.entries()) {
        if (!DITTO.test(text) && !(repeatsNames && column === 0 && !text)) continue;
        texts[column] = rows[index - 1]?.texts[column] ?? text;
        checkTextLength((length += texts[column].length));
      }
    }
  }
}

/**
 * Whether the names in the first column head groups of rows, which would be ambiguous without them.
 */
function namesGroups(rows: GridRow[]): boolean {
  const groups: string[][] = [];
  for (const { texts } of rows) {
    const [name, key, ...values] = texts;
    if (name) groups.push([]);
    if (!key || !values.some(Boolean) || groups.length === 0) return false;
    groups.at(-1)?.push(key);
  }
  const long = groups.filter((keys) => keys.length > 1);
  const isDistinct = (keys: string[]) => new Set(keys).size === keys.length;
  return long.length > 1 && long.every(isDistinct) && !isDistinct(long.flat());
}
