import type { Entailment } from '../models/index.js';
import type { Place } from '../retrieval/index.js';
import { correctionsOf } from './corrections.js';
import type { Judge } from './judge.js';
import { premiseOf, sentencesQuoted, withNeighbours } from './premise.js';
import { isQuestion, readPlace } from './read-place.js';
import { compare, knownShareOf, MOST_TOKENS, readStatement, type Token } from './rules/index.js';
import { isOnSameSubject } from './same-subject.js';
import { partsFor } from './table-vetoes.js';
import { overstatement, type Veto, vetoOfSupport } from './vetoes.js';

export type Verdict =
  | { verdict: 'supported' | 'contradicted'; confidence: number }
  | { verdict: 'not_enough_evidence' };

const UNDECIDED: Verdict = { verdict: 'not_enough_evidence' };

/** The model is often 90% sure that a subtly false statement is supported, and seldom 97%. */
const SURE = { entailment: 0.97, contradiction: 0.9, correction: 0.9 };
/** Below this chance of a contradiction, nothing more is asked of the model. */
const SUSPICION = 0.3;
/** A reading that is this likely is reason enough to doubt the opposite one. */
export const DOUBT = 0.5;
/** The scorer's log-odds below which a sentence is about something else. */
const LEAST_RELEVANCE = 0;
const HIGHEST_CONFIDENCE = 0.99;

/** A statement, and the sentences that it is judged against. */
interface Case {
  statement: string;
  tokens: Token[];
  sentences: Place[];
  judge: Judge;
}

/**
 * Whether quoted text supports a statement or contradicts it. The exact rules decide a near-verbatim
 * statement. The entailment model decides any other, and the rules may veto it.
 */
export async function verdictOn(
  statement: string,
  quotes: Place[],
  judge: Judge,
): Promise<Verdict> {
  const tokens = readStatement(statement);
  if (tokens.length > 2 * MOST_TOKENS) return UNDECIDED;
  const judged = { statement, tokens, sentences: sentencesQuoted(quotes), judge };
  const findings = partsFor(tokens, judged.sentences)
    .filter((part) => !isQuestion(part))
    .map((part) => {
      const found = compare(tokens, readPlace(part))?.verdict;
      return found === 'supported' && overstatement(statement, tokens, [part]) ? undefined : found;
    });
  const verdict = findings.includes('supported') ? 'supported' : findings.find(Boolean);
  if (verdict) return { verdict, confidence: HIGHEST_CONFIDENCE };
  if (!judge.hasModel) return UNDECIDED;
  return (await support(judged)) ?? (await contradiction(judged)) ?? UNDECIDED;
}

/** The exact rule, if any, that stands in the way of support. */
export function vetoOn(statement: string, quotes: Place[]): Veto | undefined {
  return vetoOfSupport(statement, readStatement(statement), sentencesQuoted(quotes));
}

async function support(judged: Case): Promise<Verdict | undefined> {
  if (vetoOfSupport(judged.statement, judged.tokens, judged.sentences)) return undefined;
  const { entailment } = await reading(judged);
  const isSupported =
    entailment >= SURE.entailment &&
    (await isRelevant(judged)) &&
    (await readingAmongNeighbours(judged)).contradiction < DOUBT;
  return isSupported ? decided('supported', entailment) : undefined;
}

async function contradiction(judged: Case): Promise<Verdict | undefined> {
  if (!isOnSameSubject(judged.tokens, judged.sentences)) return undefined;
  const alone = await reading(judged);
  if (alone.contradiction < SUSPICION) return undefined;
  const among = await readingAmongNeighbours(judged);
  const confidence = Math.min(alone.contradiction, among.contradiction);
  if (confidence >= SURE.contradiction && (await isRelevant(judged))) {
    return decided('contradicted', confidence);
  }
  if (among.entailment >= DOUBT) return undefined;
  // A wrong figure or name leaves the model unsure. It is wrong if the quote's own makes it right.
  for (const statement of correctionsOf(judged.statement, judged.tokens, judged.sentences)) {
    const { entailment } = await reading({ ...judged, statement });
    if (entailment >= SURE.correction) return decided('contradicted', entailment);
  }
  return undefined;
}

async function reading({ statement, sentences, judge }: Case): Promise<Entailment> {
  const found = await judge.entailment(statement, premiseOf(sentences));
  return found ?? { entailment: 0, contradiction: 0 };
}

function readingAmongNeighbours(judged: Case): Promise<Entailment> {
  return reading({ ...judged, sentences: judged.sentences.map(withNeighbours) });
}

/** Where the release has no built-in scorer, half of the statement's words stand in for it. */
async function isRelevant({ statement, tokens, sentences, judge }: Case): Promise<boolean> {
  const relevance = await judge.relevance(statement, premiseOf(sentences));
  return relevance === null
    ? knownShareOf(tokens, sentences.map(readPlace)) >= 0.5
    : relevance >= LEAST_RELEVANCE;
}

function decided(verdict: 'supported' | 'contradicted', probability: number): Verdict {
  return { verdict, confidence: Math.min(probability, HIGHEST_CONFIDENCE) };
}
