import { looksLikeHeader } from '../text-patterns.js';
import type { GridRow } from './table-model.js';

/** A unit by itself, or anything in brackets that could be one. */
const UNIT =
  /^(?:[([（].{1,20}[)\]）]|(?:in )?(?:[kmµμncd]?[gmlsVAW]|[kKMGT]i?[Bb](?:it)?(?:ps)?|[kMG]?(?:Hz|Wh?|Pa)|h|hrs?|min|sec|days|hours|minutes|seconds|bytes|bar|psi|rpm|Nm|lbs?|ft|°[CF]|%|[$€£¥]|USD|EUR|GBP|CNY|pcs)[²³]?(?:\/\w{1,5})?|[元秒天米吨个件]|万元|毫米|毫秒|千克|公斤|小时)$/;

export const isFigure = (text: string) => /^[-+~<>≤≥$€£¥]?\d/.test(text);

/** Whether the first of these rows is a header, although nothing marks it as one. */
export function readsAsHeader([first, ...rest]: GridRow[]): boolean {
  if (!first || !looksLikeHeader(first.texts, rest[0]?.texts)) return false;
  if (first.written.cells.some(({ isStrong }, column) => isStrong && column > 0)) return true;
  if (rest[0] && dividesColumns(first, rest[0], rest[1])) return true;
  // A name that comes again beside other values is that of a row.
  return !rest.some(
    ({ texts, own }) =>
      own[0]?.text && texts[0] === first.texts[0] && texts.join() !== first.texts.join(),
  );
}

/** Whether a row is bold and the one below is not, which is how many authors mark a header. */
export function isBoldAboveBody(row: GridRow, below?: GridRow): boolean {
  const isBold = ({ written }: GridRow) => {
    const filled = written.cells.filter(({ text }) => text);
    return filled.length > 1 && filled.every(({ isStrong }) => isStrong);
  };
  return !!below && isBold(row) && !isBold(below) && looksLikeHeader(row.texts, below.texts);
}

/** Whether the row under a header adds to each name, as a row of units does. */
export function isUnitsRow(row: GridRow, below?: GridRow): boolean {
  const [corner = '', ...rest] = row.texts;
  const filled = rest.flatMap((text, at) => (text ? { text, value: below?.texts[at + 1] } : []));
  const isOverFigures = filled.every(({ text, value = '' }) => !isFigure(text) && isFigure(value));
  if (filled.length === 0 || !isOverFigures || !below?.texts[0]) return false;
  const areUnits = filled.every(({ text }) => UNIT.test(text));
  return !corner || (areUnits && (filled.length > 1 || /^(?:units?|单位)$/i.test(corner)));
}

/** Whether a marked row in the middle of a table names columns, as a row of totals does not. */
export function restartsTable({ written, texts }: GridRow, next?: GridRow): boolean {
  return !!written.isHeader && !!next && looksLikeHeader(texts, next.texts);
}

/** Repeats each name over the empty cells after it, for formats in which cells cannot be merged. */
export function spreadNames(texts: string[]): string[] {
  let name = '';
  return texts.map((text) => (name = text || name));
}

/** Whether `row` tells apart columns that share a name in the header row above it. */
export function dividesColumns(above: GridRow, row: GridRow, below?: GridRow): boolean {
  // An empty column, such as a delimiter at the end of each line gives, is under no name.
  const isEmpty = (column: number) => [above, row, below].every((line) => !line?.texts[column]);
  const names = spreadNames(row.texts.map((_, column) => above.texts[column] ?? '')).map(
    (name, column) => (isEmpty(column) ? '' : name),
  );
  const isShared = (column: number) =>
    !!names[column] && (names[column] === names[column - 1] || names[column] === names[column + 1]);
  const shared = [...names.keys()].filter(isShared);
  const parts = shared.map((column) => row.texts[column] ?? '');
  const whole = new Set(shared.map((column) => `${names[column]}\n${row.texts[column]}`));
  if (shared.length === 0 || parts.includes('') || whole.size < shared.length) return false;
  const addsNothing = (column: number) => [names[column], ''].includes(row.texts[column]);
  const isMerged = above.written.cells.some(({ rowspan = 1 }) => rowspan > 1);
  const hasCorner = !isShared(0) && addsNothing(0);
  const isPlain = names.every((name, column) => isShared(column) || !name || addsNothing(column));
  if (isPlain && isMerged) return true;
  if (!below) return false;
  // A row of data would have a name, as the next one has.
  if (hasCorner && names[0] && below.texts[0] && below.texts[0] !== names[0]) return true;
  const recur = new Set(parts).size <= parts.length / 2;
  if (isPlain && hasCorner && recur) return true;
  if (!looksLikeHeader(row.texts, below.texts)) return false;
  const isOverFigure = (column: number) =>
    isFigure(below.texts[column] ?? '') && !isFigure(row.texts[column] ?? '');
  if (shared.every(isOverFigure) || (isPlain && (recur || hasCorner))) return true;
  return !row.texts.some(isFigure) && (recur || shared.some(isOverFigure));
}

/** One name for each column, joined from the rows of a header. */
export function joinedNames(rows: string[][]): string[] {
  const names: Set<string>[] = [];
  for (const texts of rows) {
    for (const [column, text] of texts.entries()) (names[column] ??= new Set()).add(text);
  }
  return names.map((parts) => [...parts].filter(Boolean).join(' '));
}
