import type { Span } from '../../corpus/index.js';
import { isWarning } from './block-marks.js';
import { blockRangeOf, type Place } from '../../retrieval/index.js';
import { inOneSection, lastOwnedBy } from './block-ranges.js';
import { announces } from './stand-alone.js';

const MAX_WARNING_LENGTH = 1200;

/** The warning that stands right after the paragraph, or the sample, that a quote ends in. */
export function warningAfter(place: Place): Span | undefined {
  const { document } = place;
  const { blocks } = document;
  const last = blockRangeOf(place)[1] - 1;
  const at = last + (blocks[last + 1]?.kind === 'code' ? 2 : 1);
  const warning = blocks[at];
  if (!warning || !inOneSection(document, last, at) || !isWarning(document, at)) return undefined;
  const hasMore = warning.kind === 'term' || announces(document, at);
  const end = blocks[hasMore ? lastOwnedBy(document, at) : at]?.end ?? warning.end;
  return {
    start: warning.start,
    end: end - warning.start <= MAX_WARNING_LENGTH ? end : warning.end,
  };
}
