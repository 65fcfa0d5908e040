import type { Cell, PageLine } from './page-lines.js';
import { isAligned } from './table-columns.js';

const CONTINUED = /\bcontinued\b|\bcont['’]?d\b|续表|[(（]续[)）]/i;

/**
 * The row with `line` added to its cells, if `line` is the part of that row which ran over a page
 * break.
 */
export function withOverflow(row: PageLine, line: PageLine): PageLine | undefined {
  const columns = line.cells.map((cell) => columnOf(cell, row));
  const [column = -1] = columns;
  if (columns.includes(-1) || columns.length >= row.cells.length) return undefined;
  // Several cells may be a row of their own, and a line in the first column may be a paragraph.
  if ((columns.length > 1 || column === 0) && !wrapsOnto(line, row, column)) return undefined;
  const cells = row.cells.map((cell, index) => {
    const rest = line.cells[columns.indexOf(index)];
    return rest ? { ...cell, text: `${cell.text}\n${rest.text}` } : cell;
  });
  return { ...row, cells, text: cells.map((cell) => cell.text).join(' ') };
}

/**
 * Whether a line only stands between the parts of a table at a page break: a footnote, or "Table 2,
 * continued".
 */
export function isAside(line: PageLine, row: PageLine): boolean {
  const isFootnote = line.page === row.page && line.size < 0.9 * row.size;
  return isFootnote || (line.text.length < 80 && CONTINUED.test(line.text));
}

function columnOf(cell: Cell, { cells, size }: PageLine): number {
  return cells.findIndex(
    (above, column) =>
      isAligned(cell, above, size / 4) &&
      cell.left > (cells[column - 1]?.right ?? -Infinity) &&
      cell.right < (cells[column + 1]?.left ?? Infinity),
  );
}

/** Whether a line starts in mid-sentence, with a word that the cell above had no room for. */
function wrapsOnto(line: PageLine, { cells, size }: PageLine, column: number): boolean {
  const word = /^(?:\p{Ll}\S*|\p{sc=Han})/u.exec(line.text)?.[0];
  const room = ((cells[column + 1]?.left ?? 0) - (cells[column]?.right ?? 0)) / size;
  return word !== undefined && room < 0.6 * word.length + 2;
}
