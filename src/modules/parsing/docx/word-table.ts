import type { Element } from 'domhandler';
import { cellOf, type FlowItem } from '../office/flow.js';
import { attributeOf, childAt, isOn } from '../office/xml.js';
import { spanCount, type WrittenCell, type WrittenRow } from '../tables/table-model.js';
import { checkColumns } from '../unreadable-document.js';

/** Collects a table cell by cell. Word writes a merged cell again in each row that it covers. */
export class WordTable {
  private readonly rows: WrittenRow[] = [];
  private readonly contents: FlowItem[][] = [];
  /** The last cell that started in each column. */
  private readonly above = new Map<number, WrittenCell>();
  private cells: WrittenCell[] = [];
  private column = 0;

  addCell(cell: Element, row: Element | undefined, content: FlowItem[]): void {
    const skipped = Number(attributeOf(childAt(row, 'trPr', 'gridBefore')));
    if (this.column === 0 && skipped > 0) this.place({ text: '', colspan: skipped });
    const continues = (name: string) => {
      const merge = childAt(cell, 'tcPr', name);
      return merge !== undefined && attributeOf(merge) !== 'restart';
    };
    const colspan = spanCount(attributeOf(childAt(cell, 'tcPr', 'gridSpan')));
    const [upper, left] = [this.above.get(this.column), this.cells.at(-1)];
    if (upper && continues('vMerge')) {
      upper.rowspan = (upper.rowspan ?? 1) + 1;
      this.column += upper.colspan ?? 1;
    } else if (left && continues('hMerge')) {
      left.colspan = (left.colspan ?? 1) + colspan;
      this.column += colspan;
    } else {
      this.contents.push(content);
      this.place({ ...cellOf(content), colspan });
    }
  }

  endRow(row: Element): void {
    const isHeader = isOn(childAt(row, 'trPr', 'tblHeader'));
    // Authors often mark every row to be repeated on each page.
    const isFirst = this.rows.length < 3 && this.rows.every((before) => before.isHeader);
    this.rows.push({ cells: this.cells, isHeader: isHeader && isFirst });
    if (isHeader && this.rows.length === 4)
      for (const before of this.rows.slice(1)) before.isHeader = false;
    this.cells = [];
    this.column = 0;
  }

  /** Builds the table. A table that is only for layout gives the contents of its cells instead. */
  finish(): FlowItem[] {
    const { rows, contents } = this;
    const hasParts = ({ kind }: FlowItem) => kind === 'heading' || kind === 'table';
    const isLayout = rows.length === 1 || contents.some((content) => content.some(hasParts));
    return isLayout && !rows[0]?.isHeader ? contents.flat() : [{ kind: 'table', rows }];
  }

  private place(cell: WrittenCell): void {
    this.cells.push(cell);
    checkColumns(this.cells.length);
    this.above.set(this.column, cell);
    this.column += cell.colspan ?? 1;
  }
}
