import { callerKey, isVisitor } from '../../auth/index.js';
import { Injectable } from '@nestjs/common';
import { type Planner, Planners, PlannerUnavailable, type Proposal } from '../../planners/index.js';
import { grantedTools, modelsInUse } from '../../policy/index.js';
import type { Evidence } from '../../retrieval/index.js';
import { Notes } from '../../tools/index.js';
import type { PlannerChoice } from '../run-environment.js';
import type { PlanningState } from './planning-state.js';

/**
 * Asks the run's planner for a proposal, and falls back on the rule-based planner when that is
 * unavailable.
 */
@Injectable()
export class PlannerCalls {
  constructor(
    private readonly planners: Planners,
    private readonly notes: Notes,
  ) {}

  /**
   * Loads saved notes. Only a chat model reads them, and never in an evaluation, a replay or a
   * visitor's task.
   */
  async recallNotes(state: PlanningState): Promise<void> {
    const { task, environment } = state.run;
    if (!environment.live || isVisitor(task.caller) || !this.usesModel(state)) return;
    state.notes = await this.notes.recall(task);
    state.run.recordShownDocuments(state.notes.flatMap(({ documents }) => documents));
  }

  usesModel({ release }: PlanningState): boolean {
    return Boolean(modelsInUse(release).chat);
  }

  async next(state: PlanningState): Promise<Proposal> {
    const { run, release, pool } = state;
    try {
      const planner = this.plannerFor(state);
      if (planner === 'rule-based') return await this.withoutModel(state);
      const evidence = state.lowOnBudget
        ? pool.narrowed(release.bundle.degradation.reducedEvidenceChunks)
        : pool.evidence;
      return await ask(planner, state, evidence);
    } catch (error) {
      if (!(error instanceof PlannerUnavailable)) throw error;
      run.signal.throwIfAborted();
      run.addToTrace({ step: 'planner-unavailable', reason: error.message });
      run.degrade('PLANNER_UNAVAILABLE');
      return this.withoutModel(state);
    }
  }

  /** The rule-based planner uses no budget, and always proposes a report. */
  withoutModel(state: PlanningState): Promise<Proposal> {
    const planner = this.planners.withoutModel(state.run.task.request.output.format);
    return ask(planner, state, state.pool.asRanked);
  }

  private plannerFor({ run, release, entry }: PlanningState): PlannerChoice {
    const configured = this.planners.withModel(release, run.task.request.output.format);
    return run.environment.plannerAt(entry.steps.length, configured ?? 'rule-based');
  }
}

async function ask(planner: Planner, state: PlanningState, evidence: Evidence): Promise<Proposal> {
  const { run, release, entry } = state;
  const { question, earlier, output } = run.task.request;
  const proposal = await planner.propose({
    caller: callerKey(run.task.caller),
    format: output.format,
    question,
    earlier,
    evidence,
    notes: state.guidance,
    history: entry.steps.flatMap(({ call, outcome }) => (outcome ? [{ call, outcome }] : [])),
    tools: grantedTools(release.bundle, run.environment.grantee).map(
      ({ name, description, inputSchema }) => {
        return { name, description, inputSchema };
      },
    ),
    stepsLeft: state.stepsLeft,
    minConfidence: release.bundle.minConfidence,
    judge: run.judge,
    signal: run.signal,
    spend: (usage) => state.spendTokens(usage),
  });
  run.addToTrace({ step: 'proposal', planner: planner.name, kind: proposal.kind });
  return proposal;
}
