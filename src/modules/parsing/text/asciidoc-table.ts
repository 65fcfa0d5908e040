import type { Markup, Span } from '../document-model.js';
import { iconValue } from '../icons.js';
import { PARSING_LIMITS } from '../limits.js';
import { between, matchesIn } from '../spans.js';
import type { SourceRow } from '../tables/source-table.js';
import { spanCount } from '../tables/table-model.js';
import { csvRows } from './csv-cells.js';
import { type Line, spanOfLines } from './lines.js';
import { sourceRows } from './text-table.js';

/** A bar, with the span or the repeat, the alignment and the style that may stand before it. */
const BAR =
  /(?<!\S)(?:(?=[\d.])(\d{1,3})?(?:\.(\d{1,4}))?([+*]))?[<^>]?(?:\.[<^>])?([adehlms])?\||(?<!\\)\|/g;
const ICON = /^(?:image|icon)::?([^\s[]+)\[(?:alt=)?"?([^\],="]*)(?=[\],"])[^\]]*\]$/;

/**
 * Cells flow into rows whatever lines they are on; `cols` or the first line says how many. If the
 * last row is short, one cell too few or too many has shifted others, so no row is the header.
 */
export function asciidocRows(
  syntax: string,
  lines: Line[],
  attributes: string,
  markupOf: (cell: Span) => Markup[],
): { rows: SourceRow[]; isWhole: boolean } {
  const span = spanOfLines(lines);
  const standsApart = !!lines[0]?.content && lines[1]?.content === '';
  const hasHeader =
    /\bheader/.test(attributes) || (standsApart && !attributes.includes('noheader'));
  if (/\bformat="?csv/.test(attributes)) {
    const table = { rows: csvRows(syntax, span).map((cells) => [cells]), headerRows: +hasHeader };
    return { rows: sourceRows(syntax, table, markupOf), isWhole: true };
  }
  const bars = matchesIn(syntax, span, BAR);
  const spans = between(syntax, span, bars).slice(1);
  const cells = bars.map(({ start: bar, match: [, across, down, operator, style] }, index) => {
    const cell = spans[index] ?? span;
    const source = syntax.slice(cell.start, cell.end);
    // An attribute often stands for the icon.
    const written = /^\{[\w-]+\}$/.test(source) ? (markupOf(cell)[0]?.shown ?? '') : source;
    const [, path, label] = ICON.exec(written) ?? [];
    const isFont = written.startsWith('icon');
    const shown = path && iconValue({ label: isFont ? '' : label, names: [path] });
    const markup = shown ? [{ ...cell, shown }] : markupOf(cell);
    const isStrong = style === 'h' || style === 's' || undefined;
    const rowspan = operator === '+' ? spanCount(down) : 1;
    return { ...cell, bar, markup, isStrong, colspan: spanCount(across), rowspan };
  });
  const firstLineEnd = lines.find(({ content }) => content)?.end ?? 0;
  const onFirstLine = cells.reduce(
    (sum, cell) => sum + (cell.bar < firstLineEnd ? cell.colspan : 0),
    0,
  );
  const width = Math.max(1, statedColumns(attributes) ?? onFirstLine);

  const rows: SourceRow[] = [];
  /** How many columns of each coming row are taken by cells above it. */
  const taken: number[] = [];
  let column = 0;
  let row: SourceRow | undefined;
  for (const cell of cells) {
    if (!row) {
      column = taken[rows.length] ?? 0;
      rows.push((row = { start: cell.bar, end: cell.end, cells: [] }));
    }
    row.cells.push(cell);
    row.end = cell.end;
    column += cell.colspan;
    for (let below = 1; below < Math.min(cell.rowspan, PARSING_LIMITS.columns); below++) {
      taken[rows.length - 1 + below] = (taken[rows.length - 1 + below] ?? 0) + cell.colspan;
    }
    if (column >= width) row = undefined;
  }
  const isWhole = row === undefined;
  if (rows[0]) rows[0].isHeader = hasHeader && isWhole;
  return { rows, isWhole };
}

function statedColumns(attributes: string): number | undefined {
  const [, quoted, bare] = /\bcols=(?:"([^"]*)"|([^,\]]*))/.exec(attributes) ?? [];
  const columns = (quoted ?? bare)?.split(/[,;]/);
  if (columns?.length === 1 && /^\d+$/.test(columns[0] ?? '')) return Number(columns[0]);
  return columns?.reduce((sum, column) => sum + Number(/^\s*(\d+)\*/.exec(column)?.[1] ?? 1), 0);
}
