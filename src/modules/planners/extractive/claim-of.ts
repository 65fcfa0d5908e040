import type { Span, StoredDocument } from '../../corpus/index.js';
import { type Passage, perSpan, readAlone } from '../../retrieval/index.js';
import type { ProposedClaim, ProposedQuote } from '../planner.js';

/** Memoised, since the validator and the layout ask for the same spans again. */
const readingOf = perSpan(({ document, span }) => readAlone(document, span));

/** The first quote is the passage, and the second, if any, is the header or term it is read with. */
export function claimOf({ document, span }: Pick<Passage, 'document' | 'span'>): ProposedClaim {
  const { text, label } = readingOf({ document, span });
  return { text, quotes: (label ? [span, label] : [span]).map((each) => quoteOf(document, each)) };
}

function quoteOf(document: StoredDocument, { start, end }: Span): ProposedQuote {
  const { scope, documentId, documentVersion, text } = document;
  return {
    text: text.slice(start, end),
    at: { document: { scope, documentId, documentVersion }, span: { start, end } },
  };
}
