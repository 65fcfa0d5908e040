import type { DocumentRef } from '../../../corpus/index.js';
import type { Segment, SegmentDocument } from '../../sparse/segment.js';

// A payload is what a worker needs to score an entry exactly. It holds hashes of words, and no text.

/** How often a whole document uses each term. */
export interface DocumentTerms {
  document: SegmentDocument;
  /** Ascending. */
  ids: Int32Array;
  uses: Int32Array;
}

/** `segment` holds one chunk, so each term has one posting. */
export function encodeChunk({ chunks, units, runs, vocabulary, postedHits }: Segment): string {
  return pack([chunks, units, runs, vocabulary], postedHits);
}

/** A segment of that one chunk, with no documents. */
export function decodeChunk(chunkId: string, payload: string): Segment {
  const { next, rest } = unpack(payload);
  const [chunks, units, runs, vocabulary] = [next(), next(), next(), next()];
  return {
    documents: [],
    chunkIds: [chunkId],
    chunks,
    units,
    runs,
    vocabulary,
    offsets: new Int32Array(vocabulary.length + 1).map((_, at) => at),
    buckets: Int32Array.of(0, vocabulary.length),
    postedChunks: new Int32Array(vocabulary.length),
    postedHits: rest(),
  };
}

export function encodeDocument(
  { scope, documentId }: DocumentRef,
  { length, chunkCount }: Pick<SegmentDocument, 'length' | 'chunkCount'>,
  uses: Map<number, number>,
): string {
  const ids = Int32Array.from(uses.keys()).sort();
  const about = Buffer.from(JSON.stringify({ scope, documentId, length, chunkCount }));
  return pack([ids, ids.map((id) => uses.get(id) ?? 0)], about);
}

export function decodeDocument(documentVersion: string, payload: string): DocumentTerms {
  const { next, rest } = unpack(payload);
  const [ids, uses] = [next(), next()];
  const about = JSON.parse(new TextDecoder().decode(rest())) as SegmentDocument;
  return { document: { ...about, documentVersion, firstChunk: 0 }, ids, uses };
}

/** Each array follows its length, and `rest` follows them all. */
function pack(arrays: Int32Array[], rest: Uint8Array): string {
  const parts = arrays.flatMap((array) => [Int32Array.of(array.length), array]);
  const bytes = parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  return Buffer.concat([...bytes, rest]).toString('base64');
}

function unpack(payload: string) {
  // A copy, since a Buffer may start at an address that an Int32Array cannot.
  const { buffer } = new Uint8Array(Buffer.from(payload, 'base64'));
  let offset = 0;
  const next = () => {
    const array = new Int32Array(buffer, offset + 4, new Int32Array(buffer, offset, 1)[0]);
    offset += 4 + array.byteLength;
    return array;
  };
  return { next, rest: () => new Uint8Array(buffer, offset) };
}
