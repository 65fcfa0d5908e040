import type { Entailment } from '../models/index.js';
import type { Place } from '../retrieval/index.js';
import { correctionsOf } from './corrections.js';
import type { Judge } from './judge.js';
import { premiseOf, sentencesQuoted, withNeighbours } from './premise.js';
import { isQuestion, readPlace } from './read-place.js';
import { compare, knownShareOf, MAX_TOKENS, readStatement, type Token } from './rules/index.js';
import { isOnSameSubject } from './same-subject.js';
import { partsFor } from './table-vetoes.js';
import { findOverstatement, type Veto, vetoOfSupport } from './vetoes.js';

export type Verdict =
  | { verdict: 'supported' | 'contradicted'; confidence: number }
  | { verdict: 'not_enough_evidence' };

const UNDECIDED: Verdict = { verdict: 'not_enough_evidence' };

/** The model is often 90% sure that a subtly false statement is supported, and seldom 97%. */
const MIN_PROBABILITY = { entailment: 0.97, contradiction: 0.9, correction: 0.9 };
/** Below this chance of a contradiction, nothing more is asked of the model. */
const MIN_SUSPECTED_CONTRADICTION = 0.3;
/** A label that is this probable is reason enough to reject the opposite verdict. */
export const DOUBT_THRESHOLD = 0.5;
/** The scorer's log-odds below which a sentence is about something else. */
const MIN_RELEVANCE = 0;
const MAX_CONFIDENCE = 0.99;

/** A statement, and the sentences that it is judged against. */
interface JudgeInput {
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
  if (tokens.length > 2 * MAX_TOKENS) return UNDECIDED;
  const input = { statement, tokens, sentences: sentencesQuoted(quotes), judge };
  const findings = partsFor(tokens, input.sentences)
    .filter((part) => !isQuestion(part))
    .map((part) => {
      const found = compare(tokens, readPlace(part))?.verdict;
      return found === 'supported' && findOverstatement(statement, tokens, [part])
        ? undefined
        : found;
    });
  const verdict = findings.includes('supported') ? 'supported' : findings.find(Boolean);
  if (verdict) return { verdict, confidence: MAX_CONFIDENCE };
  if (!judge.hasModel) return UNDECIDED;
  return (await trySupport(input)) ?? (await tryContradiction(input)) ?? UNDECIDED;
}

/** The exact rule, if any, that stands in the way of support. */
export function vetoOn(statement: string, quotes: Place[]): Veto | undefined {
  return vetoOfSupport(statement, readStatement(statement), sentencesQuoted(quotes));
}

async function trySupport(input: JudgeInput): Promise<Verdict | undefined> {
  if (vetoOfSupport(input.statement, input.tokens, input.sentences)) return undefined;
  const { entailment } = await predict(input);
  const isSupported =
    entailment >= MIN_PROBABILITY.entailment &&
    (await isRelevant(input)) &&
    (await predictWithNeighbours(input)).contradiction < DOUBT_THRESHOLD;
  return isSupported ? decided('supported', entailment) : undefined;
}

async function tryContradiction(input: JudgeInput): Promise<Verdict | undefined> {
  if (!isOnSameSubject(input.tokens, input.sentences)) return undefined;
  const alone = await predict(input);
  if (alone.contradiction < MIN_SUSPECTED_CONTRADICTION) return undefined;
  const inContext = await predictWithNeighbours(input);
  const confidence = Math.min(alone.contradiction, inContext.contradiction);
  if (confidence >= MIN_PROBABILITY.contradiction && (await isRelevant(input))) {
    return decided('contradicted', confidence);
  }
  if (inContext.entailment >= DOUBT_THRESHOLD) return undefined;
  // A wrong figure or name leaves the model unsure. It is wrong if the quote's own makes it right.
  for (const statement of correctionsOf(input.statement, input.tokens, input.sentences)) {
    const { entailment } = await predict({ ...input, statement });
    if (entailment >= MIN_PROBABILITY.correction) return decided('contradicted', entailment);
  }
  return undefined;
}

async function predict({ statement, sentences, judge }: JudgeInput): Promise<Entailment> {
  const found = await judge.entailment(statement, premiseOf(sentences));
  return found ?? { entailment: 0, contradiction: 0 };
}

function predictWithNeighbours(input: JudgeInput): Promise<Entailment> {
  return predict({ ...input, sentences: input.sentences.map(withNeighbours) });
}

/** Where the release has no built-in scorer, half of the statement's words stand in for it. */
async function isRelevant({ statement, tokens, sentences, judge }: JudgeInput): Promise<boolean> {
  const relevance = await judge.relevance(statement, premiseOf(sentences));
  return relevance === null
    ? knownShareOf(tokens, sentences.map(readPlace)) >= 0.5
    : relevance >= MIN_RELEVANCE;
}

function decided(verdict: 'supported' | 'contradicted', probability: number): Verdict {
  return { verdict, confidence: Math.min(probability, MAX_CONFIDENCE) };
}
