import { looksLikeName } from '../text-patterns.js';
import type { GridRow } from './table-model.js';

const MAX_DEPTH = 3;

/**
 * The rows that stand across the table, with their text. A row with only its first cell filled may
 * just lack values, so it counts only if it stands out, or if the rows below it repeat earlier names.
 */
export function fullWidthRows(grid: GridRow[]): Map<GridRow, string> {
  const width = grid.reduce((most, { texts }) => Math.max(most, texts.length), 0);
  const isLone = ({ texts, own }: GridRow) => !!own[0]?.text && !texts.slice(1).some(Boolean);
  const isMerged = ({ written: { cells }, texts }: GridRow) =>
    cells.length === 1 && !!cells[0]?.text && (cells[0].colspan ?? 1) >= width && texts[0] !== '';
  const others = grid.filter((row) => !isLone(row) && !isMerged(row));
  if (width < 2 || others.length === 0) return new Map();
  const body = others.slice(1);
  const namesStandOut = body.length > 0 && body.every(({ own }) => own[0]?.isStrong);
  const names = body.flatMap(({ own }) => (own[0]?.text ? own[0].text : []));
  const distinct = new Set(names);
  const namesRecur = distinct.size < 0.7 * names.length;
  const crosses = (row: GridRow) =>
    isMerged(row) ||
    (isLone(row) &&
      !row.written.isHeader &&
      ((namesRecur && !distinct.has(row.texts[0] ?? '')) ||
        (!!row.own[0]?.isStrong && !namesStandOut)));
  return new Map(grid.filter(crosses).map((row) => [row, row.texts[0] ?? '']));
}

/** The name of a group of rows, unless the text reads as a note. */
export function groupName(text: string): string | undefined {
  const name = text.replace(/\s*[:：]$/, '');
  return looksLikeName(name) ? name : undefined;
}

/** The groups that the row at hand is in. Several names in a row are nested groups. */
export class OpenGroups {
  private open: string[] = [];
  private opening: string[] = [];

  add(name: string): void {
    this.opening.push(name);
  }

  /** The cells of a row with its groups after its name, as in `Pool size (Production)`. */
  label(texts: string[]): string[] {
    if (this.opening.length > 0) {
      const outer = this.open.slice(0, -this.opening.length);
      this.open = [...outer, ...this.opening].slice(-MAX_DEPTH);
      this.opening = [];
    }
    if (this.open.length === 0 || !texts.some(Boolean)) return texts;
    const [name, ...values] = texts;
    const groups = this.open.join(', ');
    return [name ? `${name} (${groups})` : groups, ...values];
  }
}
