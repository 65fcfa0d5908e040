import { type Citation, cite } from '../../corpus/index.js';
import { standAlone } from '../../planners/index.js';
import { blocksAt, type Evidence, type Place } from '../../retrieval/index.js';
import type { Claim } from '../report.js';
import { placeOf } from './cited-place.js';

const MAX_LEADS = 3;
const MAX_LEAD_LENGTH = 400;

/**
 * The best passage of each of the closest sections that the claims do not cite. For an answer,
 * leads come only from the documents that it cites. Any other document would be disclosed whole in
 * the evidence bundle, and erasing it would withdraw the answer.
 */
export function leadsOf(claims: Claim[], evidence: Evidence): Citation[] {
  const cited = claims.flatMap(({ citations }) => citations);
  const seen = new Set(
    cited.flatMap((citation) => placeOf(citation, evidence) ?? []).map(sectionKey),
  );
  const isInReach = ({ document }: Place) =>
    cited.length === 0 ||
    cited.some(({ documentVersion }) => documentVersion === document.documentVersion);
  return evidence.spans
    .filter(isInReach)
    .filter((span) => !seen.has(sectionKey(span)) && seen.add(sectionKey(span)))
    .slice(0, MAX_LEADS)
    .map((place) => cite(place.document, standAlone(place, MAX_LEAD_LENGTH)));
}

function sectionKey(place: Place): string {
  return `${place.document.documentVersion} ${blocksAt(place)[0]?.section}`;
}
