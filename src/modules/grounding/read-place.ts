import { readStatement, type Row, type Source, type Token } from './rules/index.js';
import { rendered, type Span, type StoredDocument } from '../corpus/index.js';
import { blocksAt, clip, ownersOf, perSpan, type Place } from '../retrieval/index.js';

/**
 * Renders a place as plain text: without markup, and with a header before each cell of a row but
 * the first.
 */
export function wordingOf(place: Place): string {
  const { document, span } = place;
  const blocks = blocksAt(place);
  return blocks
    .filter((block) => block.kind !== 'table-header' || blocks.length === 1)
    .map((block) => {
      const headers = document.blocks[block.owner ?? -1]?.cells;
      if (!block.cells || !headers) return plain(document, clip(block, span));
      return block.cells
        .flatMap((cell, column) => {
          const value = plain(document, clip(cell, span));
          const header = column > 0 && headers[column] && plain(document, headers[column]);
          return value ? [header ? `${header}: ${value}` : value] : [];
        })
        .join('; ');
    })
    .reduce(
      (text, next) => (text ? `${text}${/[.:;。：；]$/.test(text) ? '' : ':'} ${next}` : next),
      '',
    );
}

/** Reads quoted text together with its owners, its row's first cell, its headings and its title. */
export const readPlace = perSpan((place): Source => {
  const { document } = place;
  const blocks = blocksAt(place);
  const owners = new Set<Span>(
    blocks.flatMap((block) => [...ownersOf(document, block), ...(block.cells?.slice(0, 1) ?? [])]),
  );
  const headings = new Set([
    document.title,
    ...blocks.flatMap(({ section }) => document.sections[section]?.headings ?? []),
  ]);
  return {
    tokens: readStatement(wordingOf(place)),
    owners: [...owners].flatMap((owner) => readStatement(rendered(document, owner))),
    headings: withoutSiblingWords(
      [...headings].map((heading) => readStatement(heading.replace(SECTION_NUMBER, ''))),
    ),
  };
});

/**
 * Reads a table row. Where cells span columns, a header could land on the wrong value, so none is
 * given.
 */
export const readRow = perSpan((place): Row => {
  const { document } = place;
  const { cells = [], owner } = blocksAt(place)[0] ?? {};
  const headers = document.blocks[owner ?? -1]?.cells;
  const read = (span?: Span) => (span ? readStatement(plain(document, span)) : []);
  return cells.map((cell, column) => ({
    header: headers?.length === cells.length ? read(headers[column]) : [],
    value: read(cell),
  }));
});

export function isQuestion({ document, span }: Place): boolean {
  return /^[^.。]*[?？]$/.test(rendered(document, span));
}

/** Below "Read and write limits", the heading "Read limits" is not about writes. */
function withoutSiblingWords(headings: Token[][]): Token[] {
  return headings.flatMap((heading, level) => {
    const deeper = new Set(
      headings.slice(level + 1).flatMap((tokens) => tokens.map(({ key }) => key)),
    );
    const isList = heading.some(({ clause }) => clause > 0);
    return heading.filter((token, at) => {
      const next = heading[at + 1];
      const qualifiesNext = next?.clause === token.clause && !next.lead && deeper.has(next.key);
      return !(isList && qualifiesNext && !deeper.has(token.key));
    });
  });
}

/** "20.3. Connections" is not evidence for the number 20.3. */
export const SECTION_NUMBER = /^(?:[A-Z]|\d+)(?:\.\d+)*\.\s+/;

function plain(document: StoredDocument, span: Span): string {
  return span.start < span.end ? rendered(document, span).trim() : '';
}
