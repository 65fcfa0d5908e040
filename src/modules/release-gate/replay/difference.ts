import type { Claim } from '../../artifacts/index.js';

/**
 * Returns the claims that `others` lacks. Two claims are equal if they have the same text and cite
 * the same spans.
 */
export function claimsOnlyIn(claims: Claim[], others: Claim[]): Claim[] {
  const known = new Set(others.map(identityOf));
  return claims.filter((claim) => !known.has(identityOf(claim)));
}

function identityOf({ text, citations }: Claim): string {
  const spans = citations.map((cited) => [
    cited.documentVersion,
    cited.startOffset,
    cited.endOffset,
  ]);
  return JSON.stringify([text, spans]);
}
