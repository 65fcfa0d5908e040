import { looksLikeHeader, SENTENCE_END } from '../text-patterns.js';
import { addRows, layOutTable } from '../tables/lay-out-table.js';
import type { Transcript } from '../transcript.js';
import { isAside } from './split-tables.js';
import type { Cell, PageLine } from './page-lines.js';
import type { Passage } from './passages.js';
import { inColumns, linesUp, sitsInColumns } from './table-columns.js';
import { bodyRows, columnsOf, type LineRow, namesOf } from './table-rows.js';

/** The last table with a header, while more of it may follow. */
interface OpenTable {
  /** The rows of its header. */
  head: LineRow[];
  columns: Cell[];
  owner?: number;
  /** The row that names its last group. */
  group?: LineRow;
  last: PageLine;
  interrupted?: boolean;
}

/** Writes the tables of a PDF, each of which may come in several parts. */
export class TableWriter {
  /** The pages with a table whose header could not be matched to its columns. */
  readonly doubtful = new Set<number>();
  private openTable?: OpenTable;

  constructor(
    private readonly transcript: Transcript,
    private readonly unwrap: (text: string) => string,
  ) {}

  /** A table may go on after asides, and after one label that spans its columns. */
  interrupt({ kind, first }: Passage, text: string): void {
    if (!this.openTable || isAside(first, this.openTable.last)) return;
    const ends = kind === 'heading' || this.openTable.interrupted || SENTENCE_END.test(text);
    this.openTable = ends ? undefined : { ...this.openTable, interrupted: true };
  }

  write({ first: opening, lines }: Passage, within?: number): void {
    const [first = opening, ...below] = lines.filter(({ cells }) => cells.length > 1);
    const textsOf = (line: PageLine) => inColumns(line.cells, first.cells).map(this.unwrap);
    const named = looksLikeHeader(textsOf(first), below[0] && textsOf(below[0]));
    const resumed = this.resumedBy(first, named);
    const columns = resumed?.columns ?? (named ? columnsOf(first, below) : first.cells);
    // Where many rows have more cells than the header, two of its names have run together.
    const isShort =
      below.filter(({ cells }) => cells.length > columns.length).length > below.length / 3;
    const names =
      named && !resumed && !isShort ? namesOf(first, below.slice(0, 2), columns) : undefined;
    if (named && !resumed && !names) this.doubtful.add(first.page);

    const repeats = (line: PageLine) => resumed?.head.some((row) => row.line.text === line.text);
    const own = bodyRows(
      lines.filter((line) => !repeats(line)),
      columns,
      this.unwrap,
    ).map((row) =>
      names && row.line === first
        ? { line: first, isHeader: true, cells: names.map((text) => ({ text: this.unwrap(text) })) }
        : row,
    );
    const group = resumed?.interrupted || own[0]?.cells.length === 1 ? undefined : resumed?.group;
    const rows = [...(resumed?.head ?? []), ...(group ? [group] : []), ...own];
    const laidOut = layOutTable(rows);
    let owner = resumed?.owner;
    const introduction = resumed ? resumed.owner : this.transcript.introducingBlock(within);
    const header = laidOut.find(({ role }) => role === 'header');
    addRows(laidOut, introduction, ({ texts, written, role }, placement) => {
      if (resumed?.head.includes(written)) return resumed.owner;
      if (written === group) return undefined;
      const { line } = written;
      // The places of columns are those on the page of the header, and margins may alternate.
      const isInPlace =
        resumed ?? line.isRuled ?? (line.page !== first.page || sitsInColumns(line, columns));
      if (header && role === 'body' && (!isInPlace || line.cells.length > columns.length)) {
        this.doubtful.add(line.page);
        const cells = line.cells.map(({ text }) => this.unwrap(text));
        return this.transcript.row(cells, { kind: 'table-row', page: line.page });
      }
      const index = this.transcript.row(texts, { ...placement, page: line.page });
      if (placement.kind === 'table-header') owner ??= index;
      return index;
    });

    this.openTable = header && {
      head: rows.slice(0, rows.indexOf(header.written) + 1).filter(({ cells }) => cells.length > 1),
      columns,
      owner,
      group: rows.slice(rows.indexOf(header.written)).findLast(({ cells }) => cells.length === 1),
      last: lines.at(-1) ?? first,
    };
  }

  /** The table that goes on with this row: in the same columns, and with data or on a new page. */
  private resumedBy(row: PageLine, named: boolean): OpenTable | undefined {
    const table = this.openTable;
    const above = table ? [...table.head.map(({ line }) => line), table.last] : [];
    if (!table || !above.some((line) => linesUp(row, line))) return undefined;
    return !named || (!table.interrupted && row.page > table.last.page) ? table : undefined;
  }
}
