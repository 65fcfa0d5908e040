import { type Evidence, type Place, splitSentences } from '../retrieval/index.js';
import { candidatesIn } from './candidates.js';
import type { Judge } from './judge.js';
import { compareNearCopies } from './near-copies.js';
import { premiseOf, withNeighbours } from './premise.js';
import { MOST_TOKENS, readStatement } from './rules/index.js';
import { mostRelevant } from './shortlist.js';
import { DOUBT, verdictOn, vetoOn } from './verdict.js';

export type StatementCheck =
  | { verdict: 'supported' | 'contradicted'; confidence: number; place: Place }
  | { verdict: 'not_enough_evidence'; reason: string };

const MOST_SENTENCES = 4;
/** A contradiction is dropped if one of the most relevant sentences is this likely to agree. */
const OBJECTION = 0.95;
const MOST_OBJECTORS = 3;
/** The more text the model is shown, the likelier it is to find a contradiction in error. */
const SURE_AT_SECOND_TRY = 0.98;

const TOO_LONG = 'The statement is too long to judge. Check one sentence at a time.';
const NOTHING = 'No passage states the same thing, or its opposite.';
const DIVIDED = 'Several passages fit the statement, and they say different things.';

/** Finds the sentence of the evidence that decides a statement, if there is one. */
export async function checkStatement(
  statement: string,
  evidence: Evidence,
  judge: Judge,
): Promise<StatementCheck> {
  const length = splitSentences(statement).length;
  if (length > MOST_SENTENCES || readStatement(statement).length > MOST_TOKENS)
    return undecided(TOO_LONG);
  const candidates = candidatesIn(evidence.passages, length);
  const copies = compareNearCopies(statement, candidates);
  if (copies.supporting) return checkAgainst(statement, copies.supporting, judge);
  if (copies.areDivided) return undecided(DIVIDED);

  const ranked = await mostRelevant(statement, candidates, evidence, judge);
  const found = copies.contradicting
    ? await checkAgainst(statement, copies.contradicting, judge)
    : await checkAgainstBest(statement, ranked, judge);
  if (found.verdict !== 'contradicted') return found;
  for (const other of ranked.slice(0, MOST_OBJECTORS)) {
    if (contains(other, found.place) || vetoOn(statement, [other])) continue;
    const reading = await judge.entailment(statement, premiseOf([other]));
    if (reading && reading.entailment >= OBJECTION) return undecided(DIVIDED);
  }
  return found;
}

/** The most relevant sentence decides if it can, then the second, then the first with its neighbours. */
async function checkAgainstBest(
  statement: string,
  [best, second]: Place[],
  judge: Judge,
): Promise<StatementCheck> {
  if (!best) return undecided(NOTHING);
  const alone = await checkAgainst(statement, best, judge);
  if (alone.verdict !== 'not_enough_evidence') return alone;
  const reading = await judge.entailment(statement, premiseOf([best]));
  const widened = withNeighbours(best);
  for (const place of second ? [second, widened] : [widened]) {
    const found = await checkAgainst(statement, place, judge);
    if (found.verdict === 'contradicted' && found.confidence >= SURE_AT_SECOND_TRY) return found;
    if (found.verdict !== 'supported' || (reading?.contradiction ?? 0) >= DOUBT) continue;
    // A neighbour must not lend the name or the figure in which the best sentence differs.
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
  return found.verdict === 'not_enough_evidence' ? undecided(NOTHING) : { ...found, place };
}

function contains(outer: Place, { document, span }: Place): boolean {
  return (
    outer.document === document && outer.span.start <= span.start && span.end <= outer.span.end
  );
}

function undecided(reason: string): StatementCheck {
  return { verdict: 'not_enough_evidence', reason };
}
