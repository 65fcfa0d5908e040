import { cite, type Span, spanOf, type StoredDocument } from '../../corpus/index.js';
import type { SectionView } from './section.js';

/** In UTF-16 units: a few thousand tokens of the caller's context. */
const LONGEST = 12_000;
const MOST_BEFORE = 4000;

/** The section that an offset lies in, with its subsections. Of a long one, the part near the offset. */
export function sectionAround(document: StoredDocument, offset: number): SectionView {
  const { start: place } = spanOf(document, { startOffset: offset, endOffset: offset });
  const { heading, ...whole } = boundsAt(document, place);
  const start = Math.max(whole.start, Math.min(place - MOST_BEFORE, whole.end - LONGEST));
  const end = Math.min(whole.end, start + LONGEST);
  const { quote: text, startOffset, endOffset, ocr } = cite(document, { start, end });
  const { title, headings, url } = cite(document, { start: heading, end: heading });
  const truncated = start > whole.start || end < whole.end;
  return { title, headings, text, startOffset, endOffset, truncated, url, ...(ocr && { ocr }) };
}

/** Whole lines, so that a heading keeps its marks and the last code sample its closing fence. */
function boundsAt(
  { text, blocks, sections }: StoredDocument,
  place: number,
): Span & { heading: number } {
  const lineOf = (at: number) => text.lastIndexOf('\n', at - 1) + 1;
  const section =
    (blocks.findLast(({ start }) => lineOf(start) <= place) ?? blocks[0])?.section ?? 0;
  const depth = sections[section]?.headings.length ?? 0;
  const isInside = (other: number) =>
    other === section || (depth > 0 && (sections[other]?.headings.length ?? 0) > depth);
  const heading = blocks.find((block) => block.section === section)?.start ?? 0;
  const next = blocks.find((block) => block.start > heading && !isInside(block.section));
  return { heading, start: lineOf(heading), end: next ? lineOf(next.start) : text.length };
}
