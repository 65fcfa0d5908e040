import { cite } from '../../corpus/index.js';
import { claimOf, isSample, warningAfter } from '../../planners/index.js';
import { blockRangeOf, type Evidence, overlaps, type Place } from '../../retrieval/index.js';
import type { Claim } from '../report.js';
import { extractedFrom, placeOf } from './cited-place.js';

const MAX_SAMPLE_LENGTH = 3000;

/**
 * A model describes code and never writes it, and may pass over a warning. So each of its claims is
 * followed by the samples that it quotes, whole, and by the warnings that stand after its quotes.
 */
export function withSupplements(claims: Claim[], evidence: Evidence): Claim[] {
  const extracts = claims.map((claim) => extractedFrom(claim, evidence));
  const placesOf = ({ citations }: Claim) =>
    citations.flatMap((citation) => placeOf(citation, evidence) ?? []);
  const shown = extracts.filter((place) => place !== undefined);
  const quoted = claims.flatMap(placesOf);
  const supplemented: Omit<Claim, 'claimId'>[] = [];
  for (const [at, claim] of claims.entries()) {
    supplemented.push(claim);
    const places = extracts[at] ? [] : placesOf(claim);
    const warnings = places
      .flatMap(warningsAt)
      .filter((warning) => !quoted.some((place) => overlaps(place, warning)));
    for (const added of [...places.flatMap(samplesAt), ...warnings]) {
      if (shown.some((place) => overlaps(place, added))) continue;
      shown.push(added);
      supplemented.push({
        text: claimOf(added).text,
        citations: [cite(added.document, added.span)],
      });
    }
  }
  return supplemented.map(({ text, citations }, at) => ({
    claimId: `c${at + 1}`,
    text,
    citations,
  }));
}

function warningsAt(place: Place): Place[] {
  const span = warningAfter(place);
  return span ? [{ document: place.document, span }] : [];
}

function samplesAt(place: Place): Place[] {
  const { document } = place;
  const [first, last] = blockRangeOf(place);
  return document.blocks
    .slice(first, last)
    .filter(({ start, end }, at) => isSample(place, first + at) && end - start <= MAX_SAMPLE_LENGTH)
    .map(({ start, end }) => ({ document, span: { start, end } }));
}
