import { isNearMiss } from '../../grounding/index.js';
import {
  CONFIDENCE_IF_UNMET,
  DEFAULT_MIN_CONFIDENCE,
  type Evidence,
} from '../../retrieval/index.js';
import type { Planner, PlannerTurn, ReportProposal } from '../planner.js';
import { answerOf } from './answer.js';

const NEAR_MISS = 'The closest passage says otherwise than the question assumes.';

/** Answers with the documents' own sentences, so it needs no model and can invent nothing. */
export class ExtractivePlanner implements Planner {
  readonly name = 'extractive';

  async propose({
    question,
    earlier,
    evidence,
    minConfidence,
    judge,
  }: Pick<
    PlannerTurn,
    'question' | 'earlier' | 'evidence' | 'minConfidence' | 'judge'
  >): Promise<ReportProposal> {
    const { confidence, spans } = evidence;
    const least = minConfidence ?? DEFAULT_MIN_CONFIDENCE;
    if (spans.length === 0 || confidence < least) {
      return { kind: 'report', claims: [], confidence, reason: whyNot(evidence) };
    }
    if (
      CONFIDENCE_IF_UNMET < least &&
      !earlier?.length &&
      (await isNearMiss(question, evidence, judge))
    ) {
      return { kind: 'report', claims: [], confidence: CONFIDENCE_IF_UNMET, reason: NEAR_MISS };
    }
    return { kind: 'report', claims: answerOf(question, spans), confidence };
  }
}

function whyNot({ unknownTerms, unmet, spans }: Evidence): string {
  if (unmet) {
    return unmet.covered
      ? `The closest passage covers ${unmet.covered}, not ${unmet.wanted}.`
      : `The closest passage says nothing of ${unmet.wanted}.`;
  }
  if (unknownTerms.length > 0) {
    const names = new Intl.ListFormat('en', { type: 'disjunction' });
    return `The documents never mention ${names.format(unknownTerms.map((name) => `"${name}"`))}.`;
  }
  return spans.length === 0
    ? 'No passage shares a word with the question. Ask in the language and words of the documents.'
    : 'The closest passages match too little of the question to count as an answer.';
}
