import { blockRangeOf, type Place, wholeSentences } from '../../retrieval/index.js';
import { siblingsOf } from './block-ranges.js';
import { isLaterStep } from './procedure.js';
import { announces, isSample } from './stand-alone.js';

/** Whether a quote starts or ends inside a sentence, a sample, a list, a table or a procedure. */
export function cutsOf(place: Place): { atStart: boolean; atEnd: boolean } {
  const { document, span } = place;
  const [first, end] = blockRangeOf(place);
  const sentences = wholeSentences(place).span;
  const opening = isSample(place, first) ? document.blocks[first] : undefined;
  const closing = isSample(place, end - 1) ? document.blocks[end - 1] : undefined;
  const endsBlock = span.end >= (document.blocks[end - 1]?.end ?? 0);
  return {
    atStart: (opening ?? sentences).start < span.start,
    atEnd: (closing ?? sentences).end > span.end || (endsBlock && goesOn(place, first, end - 1)),
  };
}

/**
 * Whether the list, table or procedure continues after the quote. A single item or row is not
 * marked as cut, since only several could be mistaken for the whole.
 */
function goesOn({ document }: Place, first: number, last: number): boolean {
  const { kind } = document.blocks[last] ?? {};
  if (announces(document, last)) return true;
  if (kind === 'code') return isLaterStep(document, last + 1);
  const isEntry = kind === 'list-item' || kind === 'table-row';
  return isEntry && first < last && siblingsOf(document, last)[1] > last;
}
