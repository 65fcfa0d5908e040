import type { Block, Chunk, ParsedDocument, Span } from '../../corpus/index.js';
import { splitLong, splitSentences } from './sentences.js';

export const UNIT_KINDS = ['sentence', 'item', 'definition', 'row', 'code', 'heading'] as const;
export type UnitKind = (typeof UNIT_KINDS)[number];

/** The least that is worth quoting: a sentence, a row, some code, or a term and its first sentence. */
export interface Unit extends Span {
  kind: UnitKind;
  /** The block that it ends in. */
  block: number;
  /** Its place among that block's units, from 0. */
  position: number;
}

const MAX_WHOLE_ROW = 300;
const MAX_CODE_UNIT = 240;
const MAX_JOINED_TERM = 200;

export function unitsOf(document: ParsedDocument, chunk: Chunk): Unit[] {
  const units: Unit[] = [];
  let openTerm: Unit | undefined;
  document.blocks.slice(chunk.firstBlock, chunk.endBlock).forEach((block, offset) => {
    const within = {
      start: Math.max(block.start, chunk.start),
      end: Math.min(block.end, chunk.end),
    };
    piecesOf(document.text, block, within).forEach((piece, position) => {
      const unit = { ...piece, kind: kindOf(block), block: chunk.firstBlock + offset, position };
      const defines = block.kind === 'term' || block.owner !== undefined;
      if (openTerm && defines && openTerm.end - openTerm.start <= MAX_JOINED_TERM) {
        openTerm = Object.assign(openTerm, { end: unit.end, block: unit.block });
      } else {
        units.push(unit);
        openTerm = unit;
      }
      if (block.kind !== 'term') openTerm = undefined;
    });
  });
  return units;
}

function kindOf({ kind }: Block): UnitKind {
  if (kind === 'paragraph') return 'sentence';
  if (kind === 'list-item') return 'item';
  if (kind === 'term') return 'definition';
  if (kind === 'table-row') return 'row';
  return kind === 'code' ? 'code' : 'heading';
}

function piecesOf(text: string, block: Block, within: Span): Span[] {
  const source = text.slice(within.start, within.end);
  const isWhole = block.cells !== undefined && source.length <= MAX_WHOLE_ROW;
  const spans = isWhole
    ? [{ start: 0, end: source.length }]
    : (block.kind === 'code' ? groupLines(source) : splitSentences(source)).flatMap((span) =>
        splitLong(source, span),
      );
  return joinInsideMarkup(
    spans.map(({ start, end }) => ({ start: within.start + start, end: within.start + end })),
    block.markup ?? [],
  );
}

function groupLines(code: string): Span[] {
  const groups: Span[] = [];
  for (const line of code.matchAll(/\S[^\n]*/g)) {
    const end = line.index + line[0].length;
    const open = groups.at(-1);
    if (open && end - open.start <= MAX_CODE_UNIT) open.end = end;
    else groups.push({ start: line.index, end });
  }
  return groups;
}

/** A cut inside a link target or a tag would leave half of it in each quote. */
function joinInsideMarkup(pieces: Span[], markup: Span[]): Span[] {
  const joined: Span[] = [];
  let next = 0;
  for (const piece of pieces) {
    const open = joined.at(-1);
    while (open && (markup[next]?.end ?? Infinity) <= open.end) next++;
    if (open && (markup[next]?.start ?? Infinity) < open.end) open.end = piece.end;
    else joined.push(piece);
  }
  return joined;
}
