import type { AnswerBlock, Inline } from '../../../common/answers/index.js';
import { rendered, type StoredDocument } from '../../corpus/index.js';
import { isWarning, languageOf, stepNumberOf } from '../../planners/index.js';
import { asLabel, type Place, readAlone, type ReadPart } from '../../retrieval/index.js';
import { inlinesAt } from './inlines.js';

/** A quote in the form that its document gives it: steps, samples, tables and warnings. */
export function layOutQuote({ document, span }: Place): AnswerBlock[] {
  const parts = readAlone(document, span).parts.filter((part) => rendered(document, part).trim());
  const isItem = ({ index }: ReadPart) => document.blocks[index]?.kind === 'list-item';
  const hasList = parts.slice(1).some(isItem);
  const top: AnswerBlock[] = [];
  /**
   * By block index: the content of each list item or warning, to which the blocks that it owns are
   * added.
   */
  const holders = new Map<number, AnswerBlock[]>();
  for (const part of parts) {
    const within = holderOf(document, part.index, holders) ?? top;
    if (part.subject) {
      const text = asLabel(rendered(document, part.subject)).replace(/:$/, '');
      within.push({ kind: 'heading', inlines: [{ kind: 'text', text }] });
    }
    const own: AnswerBlock[] = [];
    if (hasList && isItem(part)) addItem(within, own, stepNumberOf(document, part.index));
    else if (isWarning(document, part.index)) within.push({ kind: 'warning', blocks: own });
    else {
      addPart(within, document, part);
      continue;
    }
    addPart(own, document, part);
    holders.set(part.index, own);
  }
  return top.map(withoutEmptyColumns);
}

function holderOf({ blocks }: StoredDocument, index: number, holders: Map<number, AnswerBlock[]>) {
  let at = blocks[index]?.owner;
  while (at !== undefined && !holders.has(at)) at = blocks[at]?.owner;
  return at === undefined ? undefined : holders.get(at);
}

function addItem(blocks: AnswerBlock[], item: AnswerBlock[], number?: number): void {
  const list = blocks.at(-1);
  if (list?.kind === 'list' && (list.start === null) === (number === undefined))
    list.items.push(item);
  else blocks.push({ kind: 'list', start: number ?? null, items: [item] });
}

function addPart(blocks: AnswerBlock[], document: StoredDocument, part: ReadPart): void {
  const block = document.blocks[part.index];
  if (block?.kind === 'code') {
    const language = languageOf(document, part.index) ?? '';
    blocks.push({ kind: 'code', language, text: codeOf(document, part, block.start) });
    return;
  }
  const cells = block?.kind === 'table-row' ? (block.cells ?? []) : [];
  const isRow =
    cells.length > 1 && cells.every(({ start, end }) => part.start <= start && end <= part.end);
  if (isRow && (!part.header || part.header.cells?.length === cells.length)) {
    const names = cells.map((_, column) => {
      const cell = part.header?.cells?.[column];
      return cell ? inlinesAt(document, cell) : [];
    });
    const row = cells.map((cell) => inlinesAt(document, cell));
    addRow(blocks, names, row);
    return;
  }
  if (part.header) blocks.push({ kind: 'paragraph', inlines: inlinesAt(document, part.header) });
  const kind = block?.kind === 'heading' || block?.kind === 'term' ? 'heading' : 'paragraph';
  blocks.push({ kind, inlines: inlinesAt(document, part) });
}

/** A cut sample starts at the start of its line, so that the line keeps its indentation. */
function codeOf(document: StoredDocument, { start, end }: ReadPart, blockStart: number): string {
  const indent = /(?<=\n)[ \t]+$/.exec(
    document.text.slice(Math.max(blockStart, start - 80), start),
  );
  return rendered(document, { start: start - (indent?.[0].length ?? 0), end });
}

function addRow(blocks: AnswerBlock[], header: Inline[][], row: Inline[][]): void {
  const table = blocks.at(-1);
  if (table?.kind === 'table' && JSON.stringify(table.header) === JSON.stringify(header))
    table.rows.push(row);
  else blocks.push({ kind: 'table', header, rows: [row] });
}

/** A claim's text omits columns that are empty in all its rows, so the table does too. */
function withoutEmptyColumns(block: AnswerBlock): AnswerBlock {
  if (block.kind !== 'table') return block;
  const isUsed = (_: Inline[], column: number) => block.rows.some((row) => row[column]?.length);
  return {
    kind: 'table',
    header: block.header.filter(isUsed),
    rows: block.rows.map((row) => row.filter(isUsed)),
  };
}
