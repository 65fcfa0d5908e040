import { rendered } from '../../corpus/index.js';
import { type Passage, perSpan } from '../../retrieval/index.js';
import type { ProposedClaim } from '../planner.js';
import { claimOf } from './claim-of.js';
import { isNearDuplicate, wordsOf } from './near-duplicates.js';
import { MAX_QUOTES, packQuotes } from './pack-quotes.js';

/** How much a reader takes in before they would rather open the page. Chinese is twice as dense. */
const ANSWER_LENGTH = { chinese: 300, other: 600 };

const wordsIn = perSpan(({ document, span }) => wordsOf(rendered(document, span)));

export function answerOf(question: string, spans: Passage[]): ProposedClaim[] {
  const budget = ANSWER_LENGTH[/\p{sc=Han}/u.test(question) ? 'chinese' : 'other'];
  return withAnswersFirst(packQuotes(spans, budget, repeats).map(claimOf));
}

function repeats(one: Passage, other: Passage): boolean {
  return isNearDuplicate(wordsIn(one), wordsIn(other));
}

/** A header or term is cited only where that keeps every answer among the first three sources. */
function withAnswersFirst(claims: ProposedClaim[]): ProposedClaim[] {
  let spare = MAX_QUOTES - claims.length;
  return claims.map((claim, at) => {
    if (claim.quotes.length === 1 || at === claims.length - 1 || spare-- > 0) return claim;
    return { ...claim, quotes: claim.quotes.slice(0, 1) };
  });
}
