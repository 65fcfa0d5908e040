// Rules for tables. An entailment model does not notice that a value is in another row or column.
import type { Block } from '../corpus/index.js';
import { blockRangeOf, blocksAt, overlaps, type Place } from '../retrieval/index.js';
import { readPlace, readRow } from './read-place.js';
import {
  findWrongColumn,
  allTokensOf,
  namesRow,
  type Row,
  takesFromOtherRow,
  type Token,
} from './rules/index.js';

/** As much of a quote as lies in one block. */
export interface Part extends Place {
  row?: Row;
}

/** How many rows above and below a quoted one are searched for what a claim names. */
const NEARBY_ROWS = 30;

/**
 * Splits quotes into rows and list items, so that one cannot supply the subject of another. If the
 * claim names some of the quoted rows, the other rows of their table are dropped.
 */
export function partsFor(claim: Token[], quoted: Place[]): Part[] {
  const parts = quoted.flatMap(partsOf);
  const named = parts.filter(({ row }) => row && namesRow(claim, row));
  return parts.filter(
    (part) => !part.row || named.includes(part) || !named.some((other) => shareTable(part, other)),
  );
}

/** The value that the claim gives under the header of another cell. */
export function findMisplacedValue(claim: Token[], parts: Part[]): Token | undefined {
  return parts.map(({ row }) => row && findWrongColumn(claim, row)).find(Boolean);
}

/** Whether the claim names what only a row that it does not quote holds. */
export function mixesRows(claim: Token[], parts: Part[]): boolean {
  const known = allTokensOf(parts.map(readPlace));
  return parts.some(
    ({ row, ...place }) =>
      row &&
      rowsNear(place)
        .filter((other) => shareTable(place, other) && !parts.some((part) => overlaps(part, other)))
        .some((other) => takesFromOtherRow(claim, row, readRow(other), known)),
  );
}

function partsOf(place: Place): Part[] {
  const { document, span } = place;
  const blocks = blocksAt(place);
  return blocks
    .filter(({ kind }) => kind !== 'table-header' || blocks.length === 1)
    .map((block) => ({
      document,
      span: { start: Math.max(block.start, span.start), end: Math.min(block.end, span.end) },
      row: isRow(block) ? readRow({ document, span: block }) : undefined,
    }));
}

function rowsNear(place: Place): Place[] {
  const { document } = place;
  const [first, end] = blockRangeOf(place);
  return document.blocks
    .slice(Math.max(0, first - NEARBY_ROWS), end + NEARBY_ROWS)
    .filter(isRow)
    .map((span) => ({ document, span }));
}

const isRow = ({ kind }: Block): boolean => kind === 'table-row';

function shareTable(a: Place, b: Place): boolean {
  const [[first], [second]] = [blocksAt(a), blocksAt(b)];
  return (
    a.document === b.document &&
    first?.owner === second?.owner &&
    first?.section === second?.section
  );
}
