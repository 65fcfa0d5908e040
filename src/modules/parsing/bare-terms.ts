import type { ParsedDocument } from './document-model.js';

/** `max_connections`, `--force`, `server.port` or `ERR-1042`. */
const IDENTIFIER = /^(?:--?[a-z][\w-]*|[A-Za-z]\w*[._][\w.]*\w|[A-Z]{1,12}-\d{2,8})$/;
const MAX_LENGTH = 60;

/**
 * Infers definitions in formats that have no markup for them: an identifier that is a paragraph by
 * itself becomes the term of the next paragraph.
 */
export function withBareTerms(document: ParsedDocument): ParsedDocument {
  const { text, blocks } = document;
  const isBare = (index: number) => {
    const { kind, start = 0, end = 0 } = blocks[index] ?? {};
    return (
      kind === 'paragraph' && end - start <= MAX_LENGTH && IDENTIFIER.test(text.slice(start, end))
    );
  };
  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    if (next?.kind !== 'paragraph' || next.owner !== block.owner) continue;
    if (!isBare(index) || isBare(index + 1)) continue;
    block.kind = 'term';
    next.owner = index;
  }
  return document;
}
