import { type Chunk, rendered, type StoredDocument } from '../../corpus/index.js';
import { contextOf } from '../analysis/block-context.js';

/** The text that embedding and rerank models get for a chunk: its title, headings, lead-in and body. */
export function chunkText(document: StoredDocument, chunk: Chunk): string {
  const section = document.sections[document.blocks[chunk.firstBlock]?.section ?? 0];
  const place = new Set([document.title, ...(section?.headings ?? [])]);
  const { subject, lead } = contextOf(document, chunk.firstBlock);
  const spans = [lead, subject]
    .filter((span) => span !== null)
    .filter(({ end }) => end <= chunk.start);
  const first = document.blocks[chunk.firstBlock];
  const body = first?.kind === 'heading' ? { start: first.end, end: chunk.end } : chunk;
  return [
    [...place].join(' > '),
    ...[...spans, body].map((span) => rendered(document, span).trim()),
  ].join('\n');
}
