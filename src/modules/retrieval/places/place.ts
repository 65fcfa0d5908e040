import type { Block, Span, StoredDocument } from '../../corpus/index.js';

export interface Place {
  document: StoredDocument;
  span: Span;
}

/** The blocks that a span touches. */
export function blocksAt(place: Place): Block[] {
  return place.document.blocks.slice(...blockRangeOf(place));
}

/** The index of the first block that a span touches, and the index after the last. */
export function blockRangeOf({ document: { blocks }, span }: Place): [number, number] {
  let [first, last] = [0, blocks.length];
  while (first < last) {
    const middle = (first + last) >> 1;
    if ((blocks[middle]?.end ?? 0) <= span.start) first = middle + 1;
    else last = middle;
  }
  while ((blocks[last]?.start ?? Infinity) < span.end) last++;
  return [first, last];
}

/** From the heading above a span to the last block before the next heading. */
export function sectionOf(place: Place): Place {
  const { document, span } = place;
  const { blocks } = document;
  let [first, end] = blockRangeOf(place);
  const section = blocks[first]?.section ?? -1;
  while (blocks[first - 1]?.section === section) first--;
  while (blocks[end]?.section === section) end++;
  const start = blocks[first]?.start ?? span.start;
  return { document, span: { start, end: blocks[end - 1]?.end ?? span.end } };
}

/** The terms, header row and lead-ins that a block is read with, outermost first. */
export function ownersOf({ blocks }: StoredDocument, block: Block): Block[] {
  const owners: Block[] = [];
  for (let at = block.owner; at !== undefined; at = blocks[at]?.owner) {
    // Several terms may share one definition: "-f", "--force".
    let [first, end] = [at, at + 1];
    if (blocks[at]?.kind === 'term') {
      const isSibling = (other?: Block) =>
        other?.kind === 'term' && other.owner === blocks[at]?.owner;
      while (isSibling(blocks[first - 1])) first--;
      while (isSibling(blocks[end]) && blocks[end] !== block) end++;
    }
    owners.unshift(...blocks.slice(first, end));
  }
  return owners;
}

export function clip(a: Span, b: Span): Span {
  return { start: Math.max(a.start, b.start), end: Math.min(a.end, b.end) };
}

export function overlaps(a: Place, b: Place): boolean {
  return a.document === b.document && a.span.start < b.span.end && b.span.start < a.span.end;
}
