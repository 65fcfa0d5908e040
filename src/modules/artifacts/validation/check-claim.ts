import { type Judge, verdictOn, type Veto, vetoOn } from '../../grounding/index.js';
import { claimOf } from '../../planners/index.js';
import { type Evidence, type Place, wholeSentences } from '../../retrieval/index.js';

export interface CheckedClaim {
  text: string;
  places: Place[];
}

export interface ClaimCheck {
  claims: CheckedClaim[];
  limitation?: string;
}

/** How a chat model opens a claim, which asserts nothing more. */
const PREAMBLE =
  /^(?:(?:Yes|No)|According to the (?:docs|documents?|documentation|runbook|guide|manual)), /;

const REASONS: Record<Veto | 'unsupported', string> = {
  number: 'a number or unit in it was not borne out',
  identifier: 'it named something that the quote does not',
  negation: 'it differed from the quote in what is denied',
  condition: 'it left out a condition or limit of the quote',
  roles: 'it had the words of the quote in other roles',
  unsupported: 'the quote was not found to say the same',
};

/** Keeps a claim that its quotes support, and otherwise puts their sentences in its place. */
export async function checkClaim(text: string, places: Place[], judge: Judge): Promise<ClaimCheck> {
  const sentences = places.map(wholeSentences);
  const repeats = (place: Place) => claimOf(place).text.trim() === text;
  if (sentences.some(repeats)) return { claims: [{ text, places }] };
  if ((await verdictOn(text.replace(PREAMBLE, ''), places, judge)).verdict === 'supported') {
    // The claim was judged against whole sentences, so those are cited.
    return { claims: [{ text, places: places.some(repeats) ? places : sentences }] };
  }
  return {
    claims: sentences.map(quoteAsClaim),
    limitation: `A claim was narrowed to its quote, because ${REASONS[vetoOn(text, places) ?? 'unsupported']}.`,
  };
}

export function quoteAsClaim(place: Place): CheckedClaim {
  return { text: claimOf(place).text, places: [place] };
}

/**
 * Whether the claim is a passage word for word, with its term or header, that starts and ends at a
 * sentence boundary or where the ranker cut a sentence. The extractive planner proposes such
 * claims, and they need no check of support.
 */
export function isExtract(text: string, place: Place, { spans }: Evidence): boolean {
  const ranked = spans.filter(({ document }) => document === place.document);
  const isBoundary = (side: 'start' | 'end') =>
    ranked.some(({ span }) => span[side] === place.span[side]) ||
    wholeSentences(place).span[side] === place.span[side];
  return claimOf(place).text.trim() === text && isBoundary('start') && isBoundary('end');
}
