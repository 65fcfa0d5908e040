import { confidenceLevelOf } from '../../../common/answers/index.js';

/** The result of asking a gap's question again on a later corpus version. */
export interface RecheckResult {
  wasRatedUnhelpful: boolean;
  /** Zero if the question gets no answer. */
  confidence: number;
  /** Whether the answer quotes anything that neither the first answer nor its documents held. */
  quotesNewText: boolean;
  /**
   * False if a live task could answer differently, because a chat model would write the answer or a
   * model is missing.
   */
  matchesLiveRun: boolean;
}

/**
 * Whether a recheck closes a question. It needs a confident or likely answer, which must quote new
 * text if the first was rated unhelpful or a live run could differ.
 */
export function shouldClose({
  wasRatedUnhelpful,
  confidence,
  quotesNewText,
  matchesLiveRun,
}: RecheckResult) {
  if (confidenceLevelOf({ status: 'answered', confidence }) === 'closest_match') return false;
  return quotesNewText || (matchesLiveRun && !wasRatedUnhelpful);
}

/**
 * Whether a quote is in none of the known texts. Spacing is ignored, so a rewrapped paragraph is
 * not new.
 */
export function isNewText(quote: string, known: string[]): boolean {
  const withoutSpaces = (text: string) => text.replace(/\s+/g, '');
  return !known.some((text) => withoutSpaces(text).includes(withoutSpaces(quote)));
}
