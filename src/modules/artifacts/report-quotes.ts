import type { Citation, DocumentRef } from '../corpus/index.js';
import type { Report } from './report.js';

/** Every piece of document text in a report: its claims' citations, then its leads. */
export function quotesIn({ claims, leads }: Report): Citation[] {
  return [...claims.flatMap(({ citations }) => citations), ...leads];
}

export function distinctDocuments(refs: DocumentRef[]): DocumentRef[] {
  const byVersion = new Map(
    refs.map(({ scope, documentId, documentVersion }) => [
      documentVersion,
      { scope, documentId, documentVersion },
    ]),
  );
  return [...byVersion.values()];
}

export function documentsQuotedIn(report: Report): DocumentRef[] {
  return distinctDocuments(quotesIn(report));
}
