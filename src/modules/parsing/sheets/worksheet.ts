import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import { countLeading } from '../../../common/binary-search.js';
import { inFont, ParagraphRuns } from '../office/runs.js';
import {
  attributeOf,
  childAt,
  childrenOf,
  isOn,
  isSet,
  parentOf,
  type XmlListener,
} from '../office/xml.js';
import { joinLines } from '../rendering.js';
import type { WrittenCell } from '../tables/table-model.js';
import { checkColumns, checkPieces } from '../unreadable-document.js';
import { type CellFormat, plainNumber } from './cell-formats.js';
import type { SheetRow } from './sheet-flow.js';

const LAST_COLUMN = 16_384;

/** What the sheets of a file share. */
export interface Workbook {
  strings: string[];
  formats: CellFormat[];
  /** How many cells have been read so far. */
  count: number;
  hasBareFormulas: boolean;
}

/** Collects the cells of a sheet that a reader sees, as its part is parsed. */
export class Worksheet implements XmlListener {
  private readonly rows = new Map<number, Map<number, WrittenCell>>();
  private readonly hiddenColumns = new Uint8Array(LAST_COLUMN + 1);
  private readonly hiddenRows = new Set<number>();
  private readonly merges: string[] = [];
  private row = 0;
  private column = 0;

  constructor(private readonly book: Workbook) {}

  open(element: Element, name: string): void {
    if (name !== 'row') return;
    this.row = Number(attributeOf(element, 'r') ?? this.row + 1);
    this.column = 0;
    if (isSet(element, 'hidden')) this.hiddenRows.add(this.row);
  }

  close(element: Element, name: string): boolean {
    if (name === 'c') this.addCell(element);
    else if (name === 'mergeCell') this.merges.push(attributeOf(element, 'ref') ?? '');
    else if (name === 'col' && isSet(element, 'hidden')) {
      const [first, last] = ['min', 'max'].map((end) => Number(attributeOf(element, end)));
      this.hiddenColumns.fill(1, first, (last ?? 0) + 1);
    }
    const parent = parentOf(element);
    return /^(?:c|row|col|mergeCell)$/.test(name) || (!!parent && !parentOf(parent));
  }

  /** Returns the rows and columns that hold text. */
  finish(): SheetRow[] {
    const ascending = (numbers: Iterable<number>) => [...new Set(numbers)].sort((a, b) => a - b);
    const numbers = ascending(this.rows.keys());
    const columns = ascending([...this.rows.values()].flatMap((cells) => [...cells.keys()]));
    checkColumns(columns.length);
    checkPieces((this.book.count += numbers.length * columns.length));
    const within = (sorted: number[], first: number, last: number) =>
      countLeading(sorted, (at) => at <= last) - countLeading(sorted, (at) => at < first);
    for (const range of this.merges) {
      const [from, to] = range.split(':').map(placeOf);
      const cell = from && this.rows.get(from.row)?.get(from.column);
      if (!cell || !to) continue;
      cell.rowspan = within(numbers, from.row, to.row);
      cell.colspan = within(columns, from.column, to.column);
    }
    const coveredUntil: number[] = [];
    return numbers.map((number, row) => {
      const cells = columns.flatMap((column, at) => {
        if ((coveredUntil[at] ?? 0) > row) return [];
        const cell = this.rows.get(number)?.get(column) ?? { text: '' };
        for (let part = 0; part < (cell.colspan ?? 1); part++)
          coveredUntil[at + part] = row + (cell.rowspan ?? 1);
        return cell;
      });
      return { cells, followsGap: !this.rows.has(number - 1) && !this.hiddenRows.has(number - 1) };
    });
  }

  private addCell(cell: Element): void {
    const reference = attributeOf(cell, 'r');
    this.column = reference ? placeOf(reference).column : this.column + 1;
    if (this.hiddenRows.has(this.row) || this.hiddenColumns[this.column]) return;
    const format = this.book.formats[Number(attributeOf(cell, 's') ?? 0)];
    const text = format?.isStruck ? '' : joinLines(inFont(this.textOf(cell, format), format?.font));
    if (!text) return;
    const cells = this.rows.get(this.row) ?? new Map<number, WrittenCell>();
    this.rows.set(this.row, cells.set(this.column, { text, isStrong: format?.isBold }));
    checkColumns(cells.size);
    checkPieces(this.book.count + this.rows.size * cells.size);
  }

  private textOf(cell: Element, format?: CellFormat): string {
    const type = attributeOf(cell, 't') ?? 'n';
    const value = textContent(childrenOf(cell, 'v'));
    if (type === 'inlineStr') return richText(childAt(cell, 'is'));
    if (!value && type !== 'str' && childAt(cell, 'f')) this.book.hasBareFormulas = true;
    if (!value) return '';
    if (type === 's') return this.book.strings[Number(value)] ?? '';
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    return type === 'n' ? (format?.show ?? plainNumber)(Number(value)) : value;
  }
}

/** A string, without what is struck out of it. A control character is written as `_x000D_`. */
export function richText(string: Element | undefined): string {
  const runs = new ParagraphRuns();
  runs.add(textContent(childrenOf(string, 't')));
  for (const run of childrenOf(string, 'r')) {
    const shift = attributeOf(childAt(run, 'rPr', 'vertAlign'));
    const font = attributeOf(childAt(run, 'rPr', 'rFont'));
    if (!isOn(childAt(run, 'rPr', 'strike')))
      runs.add(inFont(textContent(childrenOf(run, 't')), font), { shift });
  }
  return runs.text.replace(/_x([\dA-F]{4})_/g, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}

/** The row and column of a reference such as `AB12`, both counted from 1. */
function placeOf(reference: string): { row: number; column: number } {
  const [, letters = '', digits] = /^([A-Z]{1,3})(\d+)/.exec(reference) ?? [];
  const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits), column };
}
