import type { Passage } from '../../retrieval/index.js';

/** The chunks on either side of a passage. Only a document in the evidence can be read further. */
export function readAround(passages: readonly Passage[], chunkId: string): Passage[] | null {
  const document = passages.find((passage) => passage.chunkId === chunkId)?.document;
  if (!document) return null;
  const position = document.chunks.findIndex((chunk) => chunk.chunkId === chunkId);
  return document.chunks
    .slice(Math.max(0, position - 1), position + 2)
    .map(({ chunkId, start, end }) => ({ document, chunkId, span: { start, end }, score: 0 }));
}
