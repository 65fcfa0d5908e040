import type { Block, ParsedDocument, Span } from '../../corpus/index.js';

const MAX_OWNER_LENGTH = 1000;

/**
 * A passage as it is written, so that a quote can be exact, after the term, header or lead-in that
 * it is read with. Text in no block, such as a comment, is not evidence and is left out.
 */
export function sourceOf({ text, blocks }: ParsedDocument, span: Span): string {
  const inside = blocks.filter((block) => overlaps(block, span));
  const lines = inside.map(({ start, end }) =>
    text.slice(Math.max(start, span.start), Math.min(end, span.end)),
  );
  const ownerOf = (block?: Block) => (block?.owner === undefined ? undefined : blocks[block.owner]);
  for (let owner = ownerOf(inside[0]); owner; owner = ownerOf(owner)) {
    lines.unshift(text.slice(owner.start, Math.min(owner.end, owner.start + MAX_OWNER_LENGTH)));
  }
  return lines.join('\n');
}

export function headingsOf({ blocks, sections }: ParsedDocument, span: Span): string[] {
  const first = blocks.find((block) => overlaps(block, span));
  return (first && sections[first.section]?.headings) ?? [];
}

function overlaps(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}
