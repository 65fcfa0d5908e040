import { Problem } from '../../../common/problem.js';
import { TextPositions } from '../citing/text-positions.js';
import { type ExcerptQuery, MAX_EXCERPT_PART } from './excerpt.inputs.js';
import type { ExcerptView } from './excerpt.views.js';

export function excerptOf(
  text: string,
  { startOffset, endOffset, margin }: ExcerptQuery,
): ExcerptView {
  if (endOffset < startOffset || endOffset - startOffset > MAX_EXCERPT_PART) {
    throw Problem.invalid(`endOffset must be 0 to ${MAX_EXCERPT_PART} more than startOffset.`);
  }
  const positions = new TextPositions(text);
  const from = positions.indexAt(Math.max(0, startOffset - (margin ?? 0)));
  const start = positions.indexAt(startOffset);
  const end = positions.indexAt(endOffset);
  const to = positions.indexAt(endOffset + (margin ?? 0));
  return {
    before: text.slice(from, start),
    quote: text.slice(start, end),
    after: text.slice(end, to),
    moreBefore: from > 0,
    moreAfter: to < text.length,
  };
}
