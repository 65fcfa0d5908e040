import { firstEndingAfter } from '../../common/binary-search.js';
import type { Block, Markup, ParsedDocument, Span } from './document-model.js';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]/u;

/** A span as a reader sees it. Blocks stand on lines of their own; text in no block is left out. */
export function rendered(document: Pick<ParsedDocument, 'text' | 'blocks'>, span: Span): string {
  const { text, blocks } = document;
  let shown = '';
  for (let index = firstEndingAfter(blocks, span.start); ; index++) {
    const block = blocks[index];
    if (!block || block.start >= span.end) return shown;
    const [start, end] = [Math.max(span.start, block.start), Math.min(span.end, block.end)];
    const line = renderedBlock(text, { start, end, kind: block.kind, markup: block.markup });
    shown += shown && line ? `\n${line}` : line;
  }
}

/** One block, or a part of one, as a reader sees it. Only code keeps its line breaks. */
export function renderedBlock(
  text: string,
  block: Span & Partial<Pick<Block, 'kind' | 'markup'>>,
): string {
  const shown = withMarkupApplied(text, block, block.markup ?? []);
  return block.kind === 'code' ? shown : joinLines(shown);
}

/** Undoes line wrapping. Chinese and Japanese wrap anywhere, so a break there is not a space. */
export function joinLines(text: string): string {
  return text
    .replace(/\s{2,}|[^\S \u3000]/g, (gap, at: number) => {
      const wrapped =
        gap.includes('\n') &&
        UNSPACED.test(text.slice(Math.max(0, at - 2), at).replace(/^[^\ud800-\udbff](?=.)/, '')) &&
        UNSPACED.test(String.fromCodePoint(text.codePointAt(at + gap.length) ?? 0));
      return wrapped ? '' : ' ';
    })
    .trim();
}

function withMarkupApplied(text: string, span: Span, markup: Markup[]): string {
  let shown = '';
  let position = span.start;
  for (let index = firstEndingAfter(markup, span.start); ; index++) {
    const mark = markup[index];
    if (!mark || mark.start >= span.end) return shown + text.slice(position, span.end);
    if (mark.start >= position) shown += text.slice(position, mark.start) + mark.shown;
    position = mark.end;
  }
}
