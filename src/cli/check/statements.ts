import {
  isContent,
  isFigure,
  isCodeName,
  readStatement,
} from '../../modules/grounding/rules/index.js';
import type { Block, ParsedDocument, Span } from '../../modules/corpus/documents/document-model.js';
import { rendered } from '../../modules/parsing/rendering.js';
import { splitSentences } from '../../modules/retrieval/analysis/sentences.js';

export interface Statement {
  text: string;
  line: number;
  endLine: number;
}

const IGNORE_MARK = /<!--\s*footnote-ignore\s*-->|\{\/\*\s*footnote-ignore\s*\*\/\}/;
const SENTENCE_END = /[.!。！]["'”’)）]*$/;
/** Questions, lead-ins, pointers and pleasantries assert nothing. */
const NO_ASSERTION =
  /[?？:：]$|^(?:see|please see|for (?:more )?(?:information|details)|welcome|thanks?|let's|todo)\b|^(?:请?参[见阅考]|详见|欢迎|感谢|谢谢)/i;
const MIN_LENGTH = 5;

/** The sentences and table rows that assert something. Headings and code do not. */
export function pickStatements(page: ParsedDocument): Statement[] {
  const lineAt = lineCounter(page.text);
  return page.blocks.flatMap((block, index) => {
    if (IGNORE_MARK.test(page.text.slice(page.blocks[index - 1]?.end ?? 0, block.start + 1)))
      return [];
    if (IGNORE_MARK.test(page.text.slice(block.start, block.end))) return [];
    return statementSpansOf(page, block)
      .filter(({ text }) => isCheckable(text))
      .map(({ text, start, end }) => ({ text, line: lineAt(start), endLine: lineAt(end - 1) }));
  });
}

function statementSpansOf(page: ParsedDocument, block: Block): (Span & { text: string })[] {
  if (block.kind === 'table-row') return [{ ...block, text: rowText(page, block) }];
  if (block.kind !== 'paragraph' && block.kind !== 'list-item') return [];
  const source = page.text.slice(block.start, block.end);
  // Wrapped prose ends with punctuation. Without any, each line is a statement.
  const isList = !/[.!?:。！？：]\W*$/.test(source) && !/\n\s*\p{Ll}+ /u.test(source);
  const spans = isList
    ? [...source.matchAll(/.+/g)].flatMap((line) => shifted(splitSentences(line[0]), line.index))
    : splitSentences(source);
  return shifted(spans, block.start).map((span) => ({
    ...span,
    text: rendered(page, span).trim(),
  }));
}

function rowText(page: ParsedDocument, row: Block): string {
  const headers = page.blocks[row.owner ?? -1]?.cells ?? [];
  return (row.cells ?? [])
    .flatMap((cell, column) => {
      const [header, value] = [headers[column], rendered(page, cell)];
      return value ? [header ? `${rendered(page, header)}: ${value}` : value] : [];
    })
    .join('; ');
}

function isCheckable(text: string): boolean {
  if ([...text].length < MIN_LENGTH || NO_ASSERTION.test(text)) return false;
  const content = readStatement(text).filter(isContent);
  const isSpecific = content.some((token) => isFigure(token) || isCodeName(token));
  return content.length >= (SENTENCE_END.test(text) || isSpecific ? 2 : 4);
}

function shifted(spans: Span[], by: number): Span[] {
  return spans.map(({ start, end }) => ({ start: start + by, end: end + by }));
}

/**
 * Returns a function from an offset to its line number. Offsets must be asked for in ascending
 * order.
 */
function lineCounter(text: string): (offset: number) => number {
  let [line, nextBreak] = [1, text.indexOf('\n')];
  return (offset) => {
    for (; nextBreak >= 0 && nextBreak < offset; line++)
      nextBreak = text.indexOf('\n', nextBreak + 1);
    return line;
  };
}
