import { type Block, rendered, type Span, type StoredDocument } from '../corpus/index.js';
import { contextOf } from './analysis/block-context.js';

const MAX_LABEL_LENGTH = 160;

export interface StandaloneQuote {
  text: string;
  /** The header or term that the text takes in from outside the span. */
  label?: Span;
  parts: ReadPart[];
}

/** What the span holds of one block. */
export interface ReadPart extends Span {
  /** An index into the document's blocks. */
  index: number;
  /** For a whole row: the header that names its cells. */
  header?: Block;
  /** For the first part: the term that it is read with. */
  subject?: Span;
}

/** A span as text that can be read alone: a row with its header, a definition with its term. */
export function readAlone(document: StoredDocument, span: Span): StandaloneQuote {
  const parts = partsOf(document, span);
  const lines = parts.map((part) => {
    const block = document.blocks[part.index];
    if (block && part.header) return labelledRow(document, block, part.header);
    const text = rendered(document, part);
    return part.subject ? `${asLabel(rendered(document, part.subject))} ${text}` : text;
  });
  const label = parts
    .map(({ subject, header }) => subject ?? header)
    .find((each) => each && each.end <= span.start);
  return { text: lines.join('\n'), label, parts };
}

function partsOf(document: StoredDocument, span: Span): ReadPart[] {
  const [first, end] = blockRange(document.blocks, span);
  const parts = document.blocks.slice(first, end).map((block, offset): ReadPart => {
    const part = {
      index: first + offset,
      start: Math.max(span.start, block.start),
      end: Math.min(span.end, block.end),
    };
    const header = block.kind === 'table-row' ? document.blocks[block.owner ?? -1] : undefined;
    if (header?.kind === 'table-header' && holds(part, block.cells)) return { ...part, header };
    const subject = offset === 0 ? contextOf(document, first).subject : null;
    const isLabel =
      subject && subject.end <= span.start && subject.end - subject.start <= MAX_LABEL_LENGTH;
    return isLabel ? { ...part, subject } : part;
  });
  // Each row repeats the names of its header.
  return parts.filter(({ index }, at) => parts[at + 1]?.header !== document.blocks[index]);
}

function blockRange(blocks: Block[], span: Span): [number, number] {
  const first = blocks.findIndex(({ end }) => end > span.start);
  let end = first;
  while ((blocks[end]?.start ?? Infinity) < span.end) end++;
  return [first, end];
}

function holds(span: Span, cells: Span[] = []): boolean {
  return (
    cells.length > 1 && cells.every(({ start, end }) => span.start <= start && end <= span.end)
  );
}

function labelledRow(document: StoredDocument, row: Block, header: Block): string {
  const names = (header.cells ?? []).map((cell) => rendered(document, cell));
  const values = (row.cells ?? []).map((cell) => rendered(document, cell));
  // Where cells span columns, a name could land on the wrong value.
  if (names.length !== values.length) return `${names.join(' | ')}\n${values.join(' | ')}`;
  return values
    .flatMap((value, column) =>
      value && names[column] ? `${asLabel(names[column])} ${value}` : value || [],
    )
    .join('; ');
}

export function asLabel(text: string): string {
  const label = text.replaceAll('\n', ', ').replace(/[:：]$/, '');
  return /[?？]$/.test(label) ? label : `${label}:`;
}
