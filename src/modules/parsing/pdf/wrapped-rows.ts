import { SENTENCE_END } from '../text-patterns.js';
import type { PageLine } from './page-lines.js';
import { isAligned } from './table-columns.js';

/** In multiples of the font size. */
const LINE_PITCH = 1.6;

/** Joins the lines of a row whose cells wrap, where they were drawn or scanned one line at a time. */
export function withWrappedRows(lines: PageLine[]): PageLine[] {
  const rows: PageLine[] = [];
  for (const line of lines) {
    const row = rows.at(-1);
    const columns = line.cells.map((cell) =>
      row?.cells.findIndex((above) => isAligned(cell, above, line.size / 2)),
    );
    const goesOn = (column: number | undefined, at: number) => {
      const above = row?.cells[column ?? -1]?.text ?? '';
      const isProse = /\S+\s\S+\s\S+/.test(above) && !SENTENCE_END.test(above);
      return !!column && isProse && /^\p{Ll}/u.test(line.cells[at]?.text ?? '');
    };
    const drop = (line.y - (row?.bottom ?? 0)) / line.size;
    if (!row || line.opensColumn || drop <= 0 || drop > LINE_PITCH || !columns.every(goesOn)) {
      rows.push(line);
      continue;
    }
    const cells = row.cells.map((cell, column) => {
      const rest = line.cells[columns.indexOf(column)];
      return rest ? { ...cell, text: `${cell.text}\n${rest.text}` } : cell;
    });
    const text = cells.map((cell) => cell.text).join(' ');
    rows[rows.length - 1] = { ...row, cells, text, bottom: line.bottom };
  }
  return rows;
}
