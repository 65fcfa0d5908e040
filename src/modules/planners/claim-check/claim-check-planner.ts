import { checkStatement } from '../../grounding/index.js';
import { claimOf } from '../extractive/claim-of.js';
import type { Planner, PlannerTurn, ReportProposal } from '../planner.js';

/** Judges a statement without a chat model, and cites the sentence that decides. */
export class ClaimCheckPlanner implements Planner {
  readonly name = 'claim-check';

  async propose({
    question,
    evidence,
    judge,
  }: Pick<PlannerTurn, 'question' | 'evidence' | 'judge'>): Promise<ReportProposal> {
    const found = await checkStatement(question, evidence, judge);
    if (found.verdict === 'not_enough_evidence') return { kind: 'report', ...found, claims: [] };
    const { verdict, confidence, place } = found;
    return { kind: 'report', verdict, confidence, claims: [claimOf(place)] };
  }
}
