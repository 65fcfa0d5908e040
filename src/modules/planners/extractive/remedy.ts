import type { Span } from '../../corpus/index.js';
import { blocksAt, type Place, sectionOf } from '../../retrieval/index.js';

const MAX_REMEDY_LENGTH = 1500;

/**
 * A page about errors quotes the message first, and then says what to do. So this runs on to the end
 * of the section, or as far as fits. A row, an item or a definition is a whole entry already.
 */
export function remedyAt(place: Place, limit: number): Span | undefined {
  const { document, span } = place;
  const [first] = blocksAt(place);
  const isProse = (kind: string) => kind === 'heading' || kind === 'paragraph' || kind === 'code';
  if (!first || !isProse(first.kind) || document.blocks[first.owner ?? -1]?.kind === 'term')
    return undefined;
  const { start } = span;
  const end = Math.min(sectionOf(place).span.end, start + Math.min(limit, MAX_REMEDY_LENGTH));
  const last = blocksAt({ document, span: { start, end } }).findLast((block) => block.end <= end);
  return { start, end: Math.max(span.end, last?.end ?? 0) };
}
