import { type Block, rendered, type Span, type StoredDocument } from '../corpus/index.js';
import { contextOf } from './analysis/block-context.js';

const MAX_LABEL_LENGTH = 160;

export interface Reading {
  text: string;
  /** The header or term that the text takes in from outside the span. */
  label?: Span;
}

/** A span as text that can be read alone: a row with its header, a definition with its term. */
export function readAlone(document: StoredDocument, span: Span): Reading {
  const lines: string[] = [];
  let label: Span | undefined;
  const [first, end] = blockRange(document.blocks, span);
  document.blocks.slice(first, end).forEach((block, offset) => {
    const part = { start: Math.max(span.start, block.start), end: Math.min(span.end, block.end) };
    const header = block.kind === 'table-row' ? document.blocks[block.owner ?? -1] : undefined;
    if (header?.kind === 'table-header' && holds(part, block.cells)) {
      label ??= header;
      lines.push(labelledRow(document, block, header));
      return;
    }
    const text = rendered(document, part);
    const subject = offset === 0 ? contextOf(document, first).subject : null;
    if (subject && subject.end <= span.start && subject.end - subject.start <= MAX_LABEL_LENGTH) {
      label = subject;
      lines.push(`${asLabel(rendered(document, subject))} ${text}`);
    } else lines.push(text);
  });
  return { text: lines.join('\n'), label };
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

function asLabel(text: string): string {
  const label = text.replaceAll('\n', ', ').replace(/[:：]$/, '');
  return /[?？]$/.test(label) ? label : `${label}:`;
}
