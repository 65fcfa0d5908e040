import type { Span } from '../../corpus/index.js';
import { blockRangeOf, type Place } from '../../retrieval/index.js';
import { inOneSection, siblingsOf } from './block-ranges.js';

/** The table that a span is in or just before, from its header on, if it is within `limit`. */
export function tableAt(place: Place, limit: number): Span | undefined {
  const { document, span } = place;
  const { blocks } = document;
  const last = blockRangeOf(place)[1] - 1;
  const row = [last, last + 1, last + 2].find(
    (at) => blocks[at]?.kind === 'table-row' && inOneSection(document, last, at),
  );
  if (row === undefined) return undefined;
  const [firstRow, lastRow] = siblingsOf(document, row);
  const top = blocks[firstRow - Number(blocks[firstRow - 1]?.kind === 'table-header')];
  const start = Math.min(span.start, top?.start ?? Infinity);
  const end = blocks[lastRow]?.end ?? span.end;
  return end - start <= limit ? { start, end } : undefined;
}
