import type { Inline } from './answer-blocks.js';

export interface CitedSpan {
  scope: string;
  documentId: string;
  documentVersion: string;
  startOffset: number;
  endOffset: number;
  url?: string | null;
}

export interface CitingClaim<Citation = CitedSpan> {
  text: string;
  citations: Citation[];
}

const IDENTITY = ['scope', 'documentId', 'documentVersion', 'startOffset', 'endOffset'] as const;

export function sameSpan(span: CitedSpan, other?: CitedSpan): boolean {
  return IDENTITY.every((field) => span[field] === other?.[field]);
}

/**
 * Lists the distinct cited spans in order of first use. Claims that cite one span share its number.
 */
export function sourcesOf<Citation extends CitedSpan>(claims: CitingClaim<Citation>[]): Citation[] {
  return claims
    .flatMap(({ citations }) => citations)
    .filter(
      (citation, index, all) => all.findIndex((earlier) => sameSpan(earlier, citation)) === index,
    );
}

export function markersOf({ citations }: CitingClaim, sources: CitedSpan[]): Inline[] {
  return citations.map((citation) => ({
    kind: 'source',
    number: sources.findIndex((source) => sameSpan(source, citation)) + 1,
    url: linkOf(citation),
  }));
}

/** Only a web address is linked to, in a form that cannot end a Markdown link. */
export function linkOf({ url }: Pick<CitedSpan, 'url'>): string | null {
  if (!url || !/^https?:\/\/./i.test(url)) return null;
  return url.replace(/[\s<>\\`\p{Cc}]|(?<=&#?\w+);/gu, encodeURIComponent);
}
