/** A cell as a format writes it: once, in the first row and column that it covers. */
export interface WrittenCell {
  text: string;
  colspan?: number;
  rowspan?: number;
  /** Whether it is bold, or is marked as a header cell. */
  isStrong?: boolean;
}

export interface WrittenRow<Cell extends WrittenCell = WrittenCell> {
  cells: Cell[];
  /** Whether the format marks it as a header. */
  isHeader?: boolean;
}

/** A written row with every merged cell repeated in the places that it covers. */
export interface GridRow<Row extends WrittenRow = WrittenRow> {
  written: Row;
  texts: string[];
  /** The cell that starts in each column. */
  own: (Row['cells'][number] | undefined)[];
}

/** A row that can be read alone. A title or a note stands across the table, and has one text. */
export interface TableRow<Row extends WrittenRow = WrittenRow> extends GridRow<Row> {
  role: 'title' | 'header' | 'body' | 'note';
}

/** Parses a `colspan` or `rowspan` attribute. */
export function spanCount(attribute: string | undefined): number {
  return Math.max(1, Number.parseInt(attribute ?? '', 10) || 1);
}
