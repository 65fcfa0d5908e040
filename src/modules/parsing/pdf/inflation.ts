import { constants, inflateSync } from 'node:zlib';
import { PARSING_LIMITS } from '../limits.js';
import { checkExpandedBytes } from '../unreadable-document.js';

const STREAM = />>\s{0,8}stream\r?\n/g;
const DICTIONARY_LENGTH = 1000;
const MAX_LAYERS = 4;

/**
 * Refuses a common decompression bomb before PDF.js expands it. Pictures are never decoded and do
 * not count. Encrypted streams and other filters are left to the pool's memory limit.
 */
export function checkInflation(bytes: Uint8Array): void {
  const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
  let expanded = 0;
  for (const { 0: opening, index } of source.matchAll(STREAM)) {
    const before = source.slice(Math.max(0, index - DICTIONARY_LENGTH), index);
    if (/\/Subtype\s*\/Image/.test(before.split(' obj').at(-1) ?? '')) continue;
    let layer: Uint8Array | undefined = bytes.subarray(index + opening.length);
    for (let depth = 0; layer && depth < MAX_LAYERS; depth++) {
      layer = inflated(layer);
      expanded += layer?.length ?? 0;
      checkExpandedBytes(expanded);
    }
  }
}

/** The file as text, with its metadata, links and attachments, and without its pages, fonts and pictures. */
export function objectsOf(bytes: Uint8Array): string {
  const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
  const parts: string[] = [];
  let from = 0;
  for (const { 0: opening, index } of source.matchAll(STREAM)) {
    if (index < from) continue;
    const before = source.slice(from, index);
    const end = source.indexOf('endstream', index);
    from = end < 0 ? source.length : end;
    parts.push(before);
    if (!/\/(?:ObjStm|Metadata|EmbeddedFile)\b/.test(before.split(' obj').at(-1) ?? '')) continue;
    const data = bytes.subarray(index + opening.length, from);
    parts.push(Buffer.from(inflated(data) ?? data).toString('latin1'));
  }
  return [...parts, source.slice(from)].join('\n');
}

/** Undefined for data that is not deflated. */
function inflated(data: Uint8Array): Uint8Array | undefined {
  const maxOutputLength = PARSING_LIMITS.expandedBytes;
  if (((data[0] ?? 0) & 0x0f) !== 8) return undefined;
  try {
    return inflateSync(data, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    const overflowed = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    if (overflowed) checkExpandedBytes(Infinity);
    return undefined;
  }
}
