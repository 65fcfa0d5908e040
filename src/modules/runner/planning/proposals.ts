import { callerKey, isVisitor } from '../../auth/index.js';
import { Injectable } from '@nestjs/common';
import {
  type Planner,
  Planners,
  PlannerUnavailable,
  type Proposal,
} from '../../planners/index.js';
import { grantedTools } from '../../policy/index.js';
import type { Evidence } from '../../retrieval/index.js';
import { Notes } from '../../tools/index.js';
import type { Deliberation } from './deliberation.js';

/** Step 5: asks the planner, and when that is down, the one that needs no model. */
@Injectable()
export class Proposals {
  constructor(
    private readonly planners: Planners,
    private readonly notes: Notes,
  ) {}

  /** Only a model has use for notes, and only the live task of a key may depend on them. */
  async recallNotes(state: Deliberation): Promise<void> {
    const { task, environment } = state.run;
    if (!environment.live || isVisitor(task.caller) || !this.usesModel(state)) return;
    state.notes = await this.notes.recall(task);
    state.run.sawDocuments(state.notes.flatMap(({ documents }) => documents));
  }

  usesModel({ release, run }: Deliberation): boolean {
    const { format } = run.task.request.output;
    return (
      this.planners.forRelease(release, format).name !== this.planners.withoutModel(format).name
    );
  }

  async next(state: Deliberation): Promise<Proposal> {
    const { run, release, library } = state;
    try {
      const planner = this.plannerFor(state);
      if (!planner) return await this.withoutModel(state);
      const evidence = state.economising
        ? library.narrowed(release.bundle.degradation.reducedEvidenceChunks)
        : library.evidence;
      return await ask(planner, state, evidence);
    } catch (error) {
      if (!(error instanceof PlannerUnavailable)) throw error;
      run.signal.throwIfAborted();
      run.note({ step: 'planner-unavailable', reason: error.message });
      run.degrade('PLANNER_UNAVAILABLE');
      return this.withoutModel(state);
    }
  }

  /** It costs nothing, and always reports. */
  withoutModel(state: Deliberation): Promise<Proposal> {
    const planner = this.planners.withoutModel(state.run.task.request.output.format);
    return ask(planner, state, state.library.asRanked);
  }

  private plannerFor(state: Deliberation): Planner | undefined {
    const { run, release, entry } = state;
    const model = this.usesModel(state)
      ? this.planners.forRelease(release, run.task.request.output.format)
      : undefined;
    return run.environment.plannerAt(entry.steps.length, model);
  }
}

async function ask(planner: Planner, state: Deliberation, evidence: Evidence): Promise<Proposal> {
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
    tools: grantedTools(release.bundle, run.environment.grantee).map(({ name, description, inputSchema }) => {
      return { name, description, inputSchema };
    }),
    stepsLeft: state.stepsLeft,
    minConfidence: release.bundle.minConfidence,
    judge: run.judge,
    signal: run.signal,
    spend: (usage) => state.spendTokens(usage),
  });
  run.note({ step: 'proposal', planner: planner.name, kind: proposal.kind });
  return proposal;
}
