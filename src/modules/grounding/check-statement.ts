import { type Evidence, type Place, splitSentences } from '../retrieval/index.js';
import { candidatesIn } from './candidates.js';
import type { Judge } from './judge.js';
import { compareNearCopies } from './near-copies.js';
import { premiseOf, withNeighbours } from './premise.js';
import { MAX_TOKENS, readStatement } from './rules/index.js';
import { mostRelevant } from './shortlist.js';
import { DOUBT_THRESHOLD, verdictOn, vetoOn } from './verdict.js';

export type StatementCheck =
  | { verdict: 'supported' | 'contradicted'; confidence: number; place: Place }
  | { verdict: 'not_enough_evidence'; reason: string };

const MAX_SENTENCES = 4;
/** A contradiction is dropped if one of the most relevant sentences is this likely to agree. */
const OVERRULING_ENTAILMENT = 0.95;
const MAX_OVERRULING_CANDIDATES = 3;
/** The more text the model is shown, the likelier it is to find a contradiction in error. */
const MIN_FALLBACK_CONTRADICTION = 0.98;

const TOO_LONG = 'The statement is too long to judge. Check one sentence at a time.';
const NO_EVIDENCE = 'No passage states the same thing, or its opposite.';
const SOURCES_DISAGREE = 'Several passages fit the statement, and they say different things.';

/** Finds the sentence of the evidence that decides a statement, if there is one. */
export async function checkStatement(
  statement: string,
  evidence: Evidence,
  judge: Judge,
): Promise<StatementCheck> {
  const length = splitSentences(statement).length;
  if (length > MAX_SENTENCES || readStatement(statement).length > MAX_TOKENS)
    return undecided(TOO_LONG);
  const candidates = candidatesIn(evidence.passages, length);
  const copies = compareNearCopies(statement, candidates);
  if (copies.supporting) return checkAgainst(statement, copies.supporting, judge);
  if (copies.disagree) return undecided(SOURCES_DISAGREE);

  const ranked = await mostRelevant(statement, candidates, evidence, judge);
  const found = copies.contradicting
    ? await checkAgainst(statement, copies.contradicting, judge)
    : await checkAgainstBest(statement, ranked, judge);
  if (found.verdict !== 'contradicted') return found;
  for (const other of ranked.slice(0, MAX_OVERRULING_CANDIDATES)) {
    if (contains(other, found.place) || vetoOn(statement, [other])) continue;
    const prediction = await judge.entailment(statement, premiseOf([other]));
    if (prediction && prediction.entailment >= OVERRULING_ENTAILMENT)
      return undecided(SOURCES_DISAGREE);
  }
  return found;
}

/** The most relevant sentence decides if it can, then the second, then the first with its neighbours. */
async function checkAgainstBest(
  statement: string,
  [best, second]: Place[],
  judge: Judge,
): Promise<StatementCheck> {
  if (!best) return undecided(NO_EVIDENCE);
  const alone = await checkAgainst(statement, best, judge);
  if (alone.verdict !== 'not_enough_evidence') return alone;
  const prediction = await judge.entailment(statement, premiseOf([best]));
  const widened = withNeighbours(best);
  for (const place of second ? [second, widened] : [widened]) {
    const found = await checkAgainst(statement, place, judge);
    if (found.verdict === 'contradicted' && found.confidence >= MIN_FALLBACK_CONTRADICTION)
      return found;
    if (found.verdict !== 'supported' || (prediction?.contradiction ?? 0) >= DOUBT_THRESHOLD)
      continue;
    // A neighbouring sentence must not supply the name or the figure in which the best sentence
    // differs.
    if (place === second || !vetoOn(statement, [best])) return found;
  }
  return alone;
}

async function checkAgainst(
  statement: string,
  place: Place,
  judge: Judge,
): Promise<StatementCheck> {
  const found = await verdictOn(statement, [place], judge);
  return found.verdict === 'not_enough_evidence' ? undecided(NO_EVIDENCE) : { ...found, place };
}

function contains(outer: Place, { document, span }: Place): boolean {
  return (
    outer.document === document && outer.span.start <= span.start && span.end <= outer.span.end
  );
}

function undecided(reason: string): StatementCheck {
  return { verdict: 'not_enough_evidence', reason };
}
