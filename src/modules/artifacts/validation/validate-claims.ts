import { cite } from '../../corpus/index.js';
import { findConflicts, type Judge, likeliestPlace, verdictOn } from '../../grounding/index.js';
import type { ProposedClaim, ReportProposal } from '../../planners/index.js';
import { type Evidence, overlaps, type Place } from '../../retrieval/index.js';
import type { Claim, Report } from '../report.js';
import {
  checkClaim,
  isExtract,
  quoteAsClaim,
  type CheckedClaim,
  type ClaimCheck,
} from './check-claim.js';
import { findQuote } from './find-quote.js';

export interface Validation {
  claims: Claim[];
  limitations: string[];
  /** Whether two sources disagree. Both are among the claims. */
  conflicting: boolean;
  /** Present if the proposal has one. It is `not_enough_evidence` exactly when there are no claims. */
  verdict?: Report['verdict'];
}

/**
 * Turns what a planner proposes into claims that the evidence bears out. Limitations never repeat
 * the planner's words, which are unverified and may come from any document that it was shown.
 */
export async function validateClaims(
  proposal: ReportProposal,
  evidence: Evidence,
  question: string,
  judge: Judge,
): Promise<Validation> {
  const checks: ClaimCheck[] = [];
  for (const claim of proposal.claims) checks.push(await validateClaim(claim, evidence, judge));
  const limitations = checks.flatMap(({ limitation }) => limitation ?? []);
  const claims = withoutRepeats(checks.flatMap((check) => check.claims));
  const cited = claims.flatMap(({ places }) => places);

  const { verdict } = proposal;
  if (
    verdict &&
    (verdict === 'not_enough_evidence' ||
      cited.length === 0 ||
      (await verdictOn(question, cited, judge)).verdict !== verdict)
  ) {
    if (verdict !== 'not_enough_evidence') {
      limitations.push(`The proposed verdict, ${verdict}, was set aside: no quote bears it out.`);
    }
    return {
      claims: [],
      limitations: [...new Set(limitations)],
      conflicting: false,
      verdict: 'not_enough_evidence',
    };
  }

  const conflicts = await findConflicts(cited, evidence, question, judge);
  for (const [place, other] of conflicts) {
    if (!cited.some((known) => overlaps(known, other))) claims.push(quoteAsClaim(other));
    limitations.push(
      `The sources disagree: ${place.document.documentId} and ${other.document.documentId} say different things. Both are shown.`,
    );
  }
  return {
    claims: claims.map(({ text, places }, index) => ({
      claimId: `c${index + 1}`,
      text,
      citations: places.map(({ document, span }) => cite(document, span)),
    })),
    limitations: [...new Set(limitations)],
    conflicting: conflicts.length > 0,
    ...(verdict && { verdict }),
  };
}

async function validateClaim(
  claim: ProposedClaim,
  evidence: Evidence,
  judge: Judge,
): Promise<ClaimCheck> {
  const text = claim.text.toWellFormed().replaceAll('\0', '').trim();
  const found = claim.quotes.flatMap(
    (quote) => likeliestPlace(findQuote(quote, evidence), text) ?? [],
  );
  if (found.length === 0) {
    return {
      claims: [],
      limitation: 'A claim was dropped, because it quoted nothing that is in the evidence.',
    };
  }
  const places = found.filter(
    (place, at) => found.findIndex((other) => isSame(place, other)) === at,
  );
  const check: ClaimCheck = places.some((place) => isExtract(text, place, evidence))
    ? { claims: [{ text, places }] }
    : await checkClaim(text, places, judge);
  if (found.length === claim.quotes.length || check.limitation) return check;
  return { ...check, limitation: 'A quote was left out, because it is not in the evidence.' };
}

function withoutRepeats(claims: CheckedClaim[]): CheckedClaim[] {
  const repeats = (a: CheckedClaim, b: CheckedClaim) =>
    a.text === b.text && a.places.every((place) => b.places.some((other) => isSame(place, other)));
  return claims.filter(
    (claim, at) => !claims.slice(0, at).some((earlier) => repeats(claim, earlier)),
  );
}

function isSame(a: Place, b: Place): boolean {
  return a.document === b.document && a.span.start === b.span.start && a.span.end === b.span.end;
}
