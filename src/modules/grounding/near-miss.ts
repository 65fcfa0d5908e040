import { type Evidence, type Place, splitSentences, wholeSentences } from '../retrieval/index.js';
import type { Judge } from './judge.js';
import { premiseOf, withNeighbours } from './premise.js';
import { readPlace } from './read-place.js';
import {
  clausesOf,
  hasToken,
  isContent,
  isReversal,
  isNegation,
  allTokensOf,
  knownShareOf,
  readStatement,
  type Token,
} from './rules/index.js';
import { DOUBT_THRESHOLD } from './verdict.js';

/** "Is it…?" may rightly be answered with a no, and "How…?" takes no fact for granted. */
const ASKS_FOR_FACT =
  /^(?!(?:is|are|was|were|can|do|does|did|should|must|will)\b).*\b(?:what|which|who|whom|whose|when|where|why|how many|how much)\b/i;
const ASKS_OF_OWN_CASE = /\b(?:I|[Mm]y|[Ww]e|[Oo]ur)\b/;
/** "Why does it not start?" and "…when it is not set" are left out, since their answers need deny nothing. */
const ASKS_WHAT_IS_NOT = /^(?!why\b|.+\b(?:if|when|unless)\b).*(?:\bnot|n['’]t|\bnever)\b/i;
/** A near miss has most of its words in the passage. The model is not run for other questions. */
const MIN_KNOWN_SHARE = 0.5;
/** The model is made for statements, and is seldom sure that a question is contradicted. */
const MIN_CONTRADICTION = 0.2;

/**
 * Whether the best span denies what an English question takes for granted, as "The cache is on by
 * default" does for "Why is the cache off by default?". Search cannot tell, since the words are alike.
 */
export async function isNearMiss(
  question: string,
  { spans }: Evidence,
  judge: Judge,
): Promise<boolean> {
  if (!judge.hasModel || !asksForFact(question)) return false;
  const tokens = readStatement(question);
  const [best, second] = spans.slice(0, 2).map(wholeSentences);
  if (!best || knownShareOf(tokens, [readPlace(best)]) < MIN_KNOWN_SHARE) return false;

  const widened = withNeighbours(best);
  if (ASKS_WHAT_IS_NOT.test(question)) return !allTokensOf([readPlace(widened)]).some(isExcluding);
  if (/.\b(?:if|when|unless)\b/i.test(question)) return false;
  if (answersWithNone(tokens, best)) return false;
  // The model takes "how many" to assert that there are many, which "one" would contradict.
  const hypothesis = question.replace(/\bhow (?:many|much)\b/i, 'what');
  const predict = (place: Place) => judge.entailment(hypothesis, premiseOf([place]));
  for (const place of [best, widened]) {
    if (((await predict(place))?.contradiction ?? 0) < MIN_CONTRADICTION) return false;
  }
  return !second || ((await predict(second))?.entailment ?? 0) < DOUBT_THRESHOLD;
}

/** "Tokens never expire" denies what "When do tokens expire?" assumes, and is its answer all the same. */
function answersWithNone(question: Token[], place: Place): boolean {
  return clausesOf(readPlace(place).tokens).some(
    (clause) =>
      clause.some((token) => isNegation(token) || /^(?:only|free|zero|0)$/i.test(token.text)) &&
      clause.some((token) => isContent(token) && hasToken(question, token)),
  );
}

const isExcluding = (token: Token): boolean =>
  isNegation(token) || isReversal(token) || token.key === 'except';

function asksForFact(question: string): boolean {
  return (
    ASKS_FOR_FACT.test(question) &&
    !ASKS_OF_OWN_CASE.test(question) &&
    splitSentences(question).length === 1
  );
}
