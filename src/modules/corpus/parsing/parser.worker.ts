import { chunkDocument } from '../chunking/chunk-document.js';
import type { Chunk, ParsedDocument } from '../documents/document-model.js';
import { type DocumentSource, parseDocument } from './parse-document.js';
import { type UnreadableCode, UnreadableDocument } from './unreadable-document.js';

export type ChunkedDocument = ParsedDocument & { chunks: Chunk[] };

/** An error loses its class between threads, so a refusal travels as data. */
export type ParserReply = { document: ChunkedDocument } | { code: UnreadableCode; reason: string };

export default async function parseAndChunk(source: DocumentSource): Promise<ParserReply> {
  try {
    const parsed = await parseDocument(source);
    return { document: { ...parsed, chunks: chunkDocument(parsed) } };
  } catch (error) {
    if (error instanceof UnreadableDocument) return { code: error.code, reason: error.reason };
    throw error;
  }
}
