import { confidenceLevelOf } from '../../../common/answers/index.js';

/** What a question of a gap gets when it is tried on a later version. */
export interface Retrial {
  wasRatedUnhelpful: boolean;
  /** Zero if it gets no answer. */
  confidence: number;
  /** Whether the answer quotes anything that neither the first answer nor its documents held. */
  quotesNewText: boolean;
  /** False if a real asking would go otherwise: a chat model would write it, or a model is missing. */
  isAsAsked: boolean;
}

/** Without new text, only a question that went unanswered or doubtful, and now would not, is closed. */
export function closes({ wasRatedUnhelpful, confidence, quotesNewText, isAsAsked }: Retrial) {
  if (confidenceLevelOf({ status: 'answered', confidence }) === 'closest_match') return false;
  return quotesNewText || (isAsAsked && !wasRatedUnhelpful);
}

/** Spacing is ignored, so that a paragraph which is only wrapped anew is no news. */
export function isNewText(quote: string, known: string[]): boolean {
  const squeezed = (text: string) => text.replace(/\s+/g, '');
  return !known.some((text) => squeezed(text).includes(squeezed(quote)));
}
