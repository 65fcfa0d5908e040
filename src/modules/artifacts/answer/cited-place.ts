import { type Citation, spanOf } from '../../corpus/index.js';
import { claimOf } from '../../planners/index.js';
import type { Evidence, Place } from '../../retrieval/index.js';
import type { Claim } from '../report.js';

export function placeOf(citation: Citation, { passages }: Evidence): Place | undefined {
  const document = passages.find(
    (passage) => passage.document.documentVersion === citation.documentVersion,
  )?.document;
  return document && { document, span: spanOf(document, citation) };
}

/** The place that a claim quotes word for word, or undefined if a model worded the claim. */
export function extractedFrom({ text, citations }: Claim, evidence: Evidence): Place | undefined {
  const place = citations[0] && placeOf(citations[0], evidence);
  return place && claimOf(place).text.trim() === text.trim() ? place : undefined;
}
