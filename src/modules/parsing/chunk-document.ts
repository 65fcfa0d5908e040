import type { Block, Chunk, ParsedDocument, Span } from './document-model.js';

export const CHUNKER_VERSION = 'sections-1';

/** Blocks are gathered up to this many UTF-16 units. */
const TARGET_LENGTH = 1000;
/** A block longer than this is cut into chunks of its own. */
export const MAX_CHUNK_LENGTH = 2000;
/** A new definition starts a new chunk, unless the open one is shorter than this. */
const MIN_LENGTH = 200;

/** Places to cut a long block, best first: a sentence's end, a line's end, a space. */
const CUTS = [/[.!?]\s+|[。！？]/g, /\n/g, /\s/g];

/**
 * Groups blocks into chunks. Chunks are in order, never overlap or cross a section, and cover every
 * block.
 */
export function chunkDocument({ text, blocks }: ParsedDocument): Chunk[] {
  const chunks: Chunk[] = [];
  let open: Chunk | undefined;
  blocks.forEach((block, index) => {
    const range = { firstBlock: index, endBlock: index + 1 };
    if (block.end - block.start > MAX_CHUNK_LENGTH) {
      for (const piece of splitLongBlock(text, block)) chunks.push({ ...piece, ...range });
      open = undefined;
    } else if (open && fitsInChunk(block, blocks[index - 1], open)) {
      open.end = block.end;
      open.endBlock = range.endBlock;
    } else {
      open = { start: block.start, end: block.end, ...range };
      chunks.push(open);
    }
  });
  return chunks;
}

function fitsInChunk(block: Block, previous: Block | undefined, open: Chunk): boolean {
  if (block.section !== previous?.section) return false;
  const length = block.end - open.start;
  if (['heading', 'term', 'table-header'].includes(previous.kind)) {
    return length <= MAX_CHUNK_LENGTH;
  }
  if (block.kind === 'term' && open.end - open.start >= MIN_LENGTH) return false;
  return length <= TARGET_LENGTH;
}

function splitLongBlock(text: string, block: Span): Span[] {
  const pieces: Span[] = [];
  let start = block.start;
  while (block.end - start > MAX_CHUNK_LENGTH) {
    const from = start + TARGET_LENGTH / 2;
    const end = from + lastCut(text.slice(from, from + TARGET_LENGTH));
    pieces.push({ start, end });
    start = end;
  }
  return [...pieces, { start, end: block.end }];
}

function lastCut(window: string): number {
  for (const pattern of CUTS) {
    const match = [...window.matchAll(pattern)].at(-1);
    if (match) return match.index + match[0].length;
  }
  const splitsSurrogatePair = /[\ud800-\udbff]$/.test(window);
  return window.length - Number(splitsSurrogatePair);
}
