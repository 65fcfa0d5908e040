import type { AnswerBlock, Inline } from './answer-blocks.js';
import { readMarkdown } from './read-markdown.js';
import { type CitingClaim, linkOf, markersOf, sourcesOf } from './sources.js';

/** What plain text has between a term and its definition, or between cells, in place of layout. */
const SEPARATOR = /[:：;|]/;

/**
 * Whether the Markdown holds the text of each claim, whole and in order, followed by the markers
 * of its citations, and nothing else. White space and backticks do not count.
 */
export function matchesClaims(markdown: string, claims: CitingClaim[]): boolean {
  const inlines = readMarkdown(markdown)?.flatMap(inlinesOf).filter(isNotBlank);
  if (!inlines) return false;
  const sources = sourcesOf(claims);
  return (
    claims.every((claim) => {
      const end = inlines.findIndex(({ kind }) => kind === 'source');
      const body = inlines.splice(0, Math.max(end, 0));
      const markers = inlines.splice(0, claim.citations.length);
      return (
        JSON.stringify(markers) === JSON.stringify(markersOf(claim, sources)) &&
        matchesClaim(body, claim)
      );
    }) && inlines.length === 0
  );
}

function matchesClaim(inlines: Inline[], { text, citations }: CitingClaim): boolean {
  let rest = withoutSpacing(text);
  for (const inline of inlines) {
    if (!('text' in inline)) {
      if (!citations.some((citation) => linkOf(citation) === inline.url)) return false;
      continue;
    }
    const expected = withoutSpacing(inline.text);
    while (!rest.startsWith(expected) && SEPARATOR.test(rest.charAt(0))) rest = rest.slice(1);
    if (!rest.startsWith(expected)) return false;
    rest = rest.slice(expected.length);
  }
  return [...rest].every((character) => SEPARATOR.test(character));
}

/**
 * Flattens a block in the order of its plain text, where each cell follows the name of its column.
 */
function inlinesOf(block: AnswerBlock): Inline[] {
  switch (block.kind) {
    case 'paragraph':
    case 'heading':
      return block.inlines;
    case 'code':
      return [{ kind: 'code', text: block.text }];
    case 'list':
      return block.items.flat().flatMap(inlinesOf);
    case 'table': {
      const { header, rows } = block;
      const isUnused = (_: Inline[], column: number) => !rows.some((row) => row[column]?.length);
      return [
        ...rows.flatMap((row) =>
          row.flatMap((cell, column) => (cell.length ? [...(header[column] ?? []), ...cell] : [])),
        ),
        ...header.filter(isUnused).flat(),
      ];
    }
    case 'warning':
      return block.blocks.flatMap(inlinesOf);
    case 'rule':
      return [];
  }
}

const isNotBlank = (inline: Inline) => !('text' in inline) || withoutSpacing(inline.text) !== '';
const withoutSpacing = (text: string) => text.replace(/[\s`]/g, '');
