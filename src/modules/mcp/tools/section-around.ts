import { cite, type Span, spanOf, type StoredDocument } from '../../corpus/index.js';
import type { SectionView } from './section.js';

/**
 * The longest text returned, in UTF-16 units. It takes a few thousand tokens of the caller's
 * context.
 */
const MAX_LENGTH = 12_000;
const MAX_BEFORE_OFFSET = 4000;

/**
 * Returns the section that contains an offset, with its subsections. A long section is cut to the
 * part near the offset.
 */
export function sectionAround(document: StoredDocument, offset: number): SectionView {
  const { start: position } = spanOf(document, { startOffset: offset, endOffset: offset });
  const { heading, ...whole } = boundsAt(document, position);
  const start = Math.max(
    whole.start,
    Math.min(position - MAX_BEFORE_OFFSET, whole.end - MAX_LENGTH),
  );
  const end = Math.min(whole.end, start + MAX_LENGTH);
  const { quote: text, startOffset, endOffset, ocr } = cite(document, { start, end });
  const { title, headings, url } = cite(document, { start: heading, end: heading });
  const truncated = start > whole.start || end < whole.end;
  return { title, headings, text, startOffset, endOffset, truncated, url, ...(ocr && { ocr }) };
}

/**
 * Finds the section's bounds in whole lines, so that a heading keeps its marks and the last code
 * sample its closing fence.
 */
function boundsAt(
  { text, blocks, sections }: StoredDocument,
  position: number,
): Span & { heading: number } {
  const lineOf = (at: number) => text.lastIndexOf('\n', at - 1) + 1;
  const section =
    (blocks.findLast(({ start }) => lineOf(start) <= position) ?? blocks[0])?.section ?? 0;
  const depth = sections[section]?.headings.length ?? 0;
  const isInside = (other: number) =>
    other === section || (depth > 0 && (sections[other]?.headings.length ?? 0) > depth);
  const heading = blocks.find((block) => block.section === section)?.start ?? 0;
  const next = blocks.find((block) => block.start > heading && !isInside(block.section));
  return { heading, start: lineOf(heading), end: next ? lineOf(next.start) : text.length };
}
