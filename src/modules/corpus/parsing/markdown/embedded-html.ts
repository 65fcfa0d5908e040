import { decodeHTMLStrict } from 'entities';
import type { Markup, Span } from '../../documents/document-model.js';
import { renderedBlock } from '../../documents/rendering.js';
import type { Outline } from '../outline.js';
import { matchesIn, rowOf, trimmed } from '../spans.js';
import { markupIn, type MarkdownSource } from './inline-markup.js';

const BOUNDARY =
  /<(script|style|nav|footer)\b[^]*?(?:<\/\1>|$)|<!--[^]*?(?:-->|$)|<(\/?)(h[1-6]|p|div|section|center|blockquote|details|summary|figure|figcaption|[uod]l|li|d[dt]|pre|table|caption|colgroup|col|thead|tbody|tfoot|t[rdh]|hr|iframe|video|picture|source)(?=[\s/>])[^<>]*>/gi;
const KINDS = { li: 'list-item', dt: 'term', pre: 'code' } as const;

/** Reads HTML that stands inside Markdown in place, since offsets must point into the source. */
export function readEmbeddedHtml(
  source: MarkdownSource,
  span: Span,
  outline: Outline,
  owner?: number,
): void {
  const { text } = source;
  const markupOf = (piece: Span) => markupIn(source, piece);
  let row: { cells: Span[]; isHeader: boolean } | undefined;
  let header: number | undefined;
  let term: number | undefined;
  let open = { name: '', end: span.start };

  function endRow(): void {
    if (!row) return;
    const cells = rowOf(row.cells, markupOf);
    if (row.isHeader) header = outline.add({ ...cells, kind: 'table-header', owner });
    else outline.add({ ...cells, kind: 'table-row', owner: header ?? owner });
    row = undefined;
  }

  function readUpTo(end: number): void {
    const piece = trimmed(text, { start: open.end, end });
    const { name } = open;
    if (row) {
      if (name === 'td') row.isHeader = false;
      if (name === 'td' || name === 'th') row.cells.push(piece);
      return;
    }
    const block = { ...piece, markup: name === 'pre' ? codeMarkup(text, piece) : markupOf(piece) };
    const shown = renderedBlock(text, block);
    if (!shown) return;
    const kind = name === 'li' || name === 'dt' || name === 'pre' ? KINDS[name] : 'paragraph';
    if (/^h\d/.test(name)) outline.heading(Number(name[1]), shown, null, block);
    else if (kind === 'term') term = outline.add({ ...block, kind, owner });
    else outline.add({ ...block, kind, owner: name === 'dd' ? term : owner });
  }

  for (const { start, end, match } of matchesIn(text, span, BOUNDARY)) {
    const name = match[3]?.toLowerCase() ?? '';
    if (row && !/^t(?:[rdh]|able)$/.test(name)) continue;
    readUpTo(start);
    if (name === 'tr' || name === 'table') endRow();
    if (name === 'table') header = undefined;
    open = { name: match[2] ? '' : name, end };
    if (open.name === 'tr') row = { cells: [], isHeader: true };
  }
  readUpTo(span.end);
  endRow();
}

function codeMarkup(text: string, span: Span): Markup[] {
  return matchesIn(text, span, /<\/?[a-z][^<>]*>|&#?\w+;/g).map(({ start, end, match }) => ({
    start,
    end,
    shown: match[0].startsWith('&') ? decodeHTMLStrict(match[0]) : '',
  }));
}
