import { decodeHTMLStrict } from 'entities';
import type { Markup, Span } from '../document-model.js';
import { renderedBlock } from '../rendering.js';
import type { Outline } from '../outline.js';
import { matchesIn, trimmed } from '../spans.js';
import { addSourceTable, type SourceRow } from '../tables/source-table.js';
import type { Containers } from './containers.js';
import { embeddedRow, type TaggedCell } from './embedded-table.js';
import { markupIn, type MarkdownSource } from './inline-markup.js';

const TAG =
  /<(script|style|nav|footer)\b[^]*?(?:<\/\1>|$)|<!--[^]*?(?:-->|$)|<(\/?)([a-z][\w-]*)(?=[\s/>])[^<>]*>/gi;
const BOUNDARY =
  /^(?:|h[1-6]|p|div|section|center|blockquote|details|summary|figure|figcaption|[uod]l|li|d[dt]|pre|table|caption|colgroup|col|thead|tbody|tfoot|t[rdh]|hr|iframe|video|picture|source)$/;
const KINDS = { li: 'list-item', dt: 'term', pre: 'code' } as const;

/** Reads HTML that stands inside Markdown in place, since offsets must point into the source. */
export function readEmbeddedHtml(
  source: MarkdownSource,
  span: Span,
  outline: Outline,
  containers: Containers,
  within?: number,
): void {
  const { text, syntax } = source;
  let rows: SourceRow[] = [];
  let row: { start: number; cells: TaggedCell[] } | undefined;
  let term: number | undefined;
  let open = { name: '', start: span.start, end: span.start };

  function endRow(end: number): void {
    if (!row) return;
    rows.push(embeddedRow(source, trimmed(text, { start: row.start, end }), row.cells));
    row = undefined;
  }

  function endTable(): void {
    addSourceTable(outline, text, rows, outline.introducingBlock(containers.owner(within)));
    rows = [];
  }

  function readUpTo(end: number): void {
    const piece = trimmed(text, { start: open.end, end });
    const { name } = open;
    if (row) {
      const tag = text.slice(open.start, open.end);
      if (name === 'td' || name === 'th') row.cells.push({ ...piece, tag });
    } else if (piece.start < piece.end) {
      if (rows.length > 0 && renderedBlock(text, { ...piece, markup: markupIn(source, piece) }))
        endTable();
      if (name === 'summary') containers.summary(piece, within);
      else readText(name, piece);
    }
  }

  function readText(name: string, piece: Span): void {
    const markup = name === 'pre' ? codeMarkup(syntax, piece) : markupIn(source, piece);
    const block = { ...piece, markup };
    const shown = renderedBlock(text, block);
    if (!shown) return;
    const owner = containers.owner(within);
    const kind = name === 'li' || name === 'dt' || name === 'pre' ? KINDS[name] : 'paragraph';
    if (/^h\d/.test(name)) outline.heading(Number(name[1]), shown, null, block);
    else if (kind === 'term') term = outline.add({ ...block, kind, owner });
    else outline.add({ ...block, kind, owner: name === 'dd' ? term : owner });
  }

  for (const { start, end, match } of matchesIn(syntax, span, TAG)) {
    const [, , closes, written = ''] = match;
    const name = written.toLowerCase();
    const isComponent = source.mdx && /^[A-Z]/.test(written);
    if (row && !/^t(?:[rdh]|able)$/.test(name)) continue;
    if (!BOUNDARY.test(name) && !(isComponent && containers.changeAt({ start, end }))) continue;
    readUpTo(start);
    if (name === 'tr' || name === 'table') endRow(closes && name === 'tr' ? end : start);
    if (name === 'table' || name === 'details' || isComponent) endTable();
    if (name === 'details' || isComponent) containers.mark({ start, end }, within);
    open = { name: closes ? '' : name, start, end };
    if (open.name === 'tr') row = { start, cells: [] };
  }
  readUpTo(span.end);
  endRow(span.end);
  endTable();
}

function codeMarkup(text: string, span: Span): Markup[] {
  return matchesIn(text, span, /<\/?[a-z][^<>]*>|&#?\w+;|\0+/g).map(({ start, end, match }) => ({
    start,
    end,
    shown: match[0].startsWith('&') ? decodeHTMLStrict(match[0]) : '',
  }));
}
