import type { Citation } from './task.query';

export function sameSpan(one: Citation, other?: Citation): boolean {
  return (['scope', 'documentId', 'documentVersion', 'startOffset', 'endOffset'] as const).every(
    (field) => one[field] === other?.[field],
  );
}

/** In order of first use. Claims that cite one span share its number. */
export function footnotesOf(claims: { citations: Citation[] }[]): Citation[] {
  return claims
    .flatMap(({ citations }) => citations)
    .filter((citation, index, all) => all.findIndex((each) => sameSpan(each, citation)) === index);
}

export function placeOf({ documentId, page, startLine, endLine }: Citation): string {
  if (page) return `${documentId}, page ${page}`;
  return `${documentId}, ${startLine === endLine ? `line ${startLine}` : `lines ${startLine}–${endLine}`}`;
}

export function trailOf({ title, headings }: Citation): string {
  return [...new Set([title, ...headings])].join(' › ');
}
