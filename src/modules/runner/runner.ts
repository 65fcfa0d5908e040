import { Injectable } from '@nestjs/common';
import { composeReport, validateClaims } from '../artifacts/index.js';
import { assertRole, callerKey, isVisitor } from '../auth/index.js';
import { JudgeFactory } from '../grounding/index.js';
import { type Release, ReleaseRepository, withoutBuiltIn } from '../policy/index.js';
import { HumanReview } from './planning/human-review.js';
import { PlanningLoop } from './planning/planning-loop.js';
import { NOTHING_SEARCHED, BudgetExhaustion } from './planning/budget-exhaustion.js';
import { ownerOf, RunArtifacts } from './run-artifacts.js';
import { RunRetrieval } from './run-retrieval.js';
import type { Run } from './run.js';
import { sourceNotes } from './source-notes.js';
import { TerminalCommit } from './terminal-commit.js';

@Injectable()
export class Runner {
  constructor(
    private readonly releases: ReleaseRepository,
    private readonly exhaustion: BudgetExhaustion,
    private readonly retrieval: RunRetrieval,
    private readonly planning: PlanningLoop,
    private readonly judges: JudgeFactory,
    private readonly review: HumanReview,
    private readonly artifacts: RunArtifacts,
    private readonly terminal: TerminalCommit,
  ) {}

  /**
   * Runs the steps of one attempt. It returns once the task is terminal or needs human review, and
   * throws otherwise.
   */
  async perform(run: Run): Promise<void> {
    const { caller, request } = run.task;
    const release = await run.step('configuration', null, () => this.releaseFor(run));
    await run.step('authorisation', null, () => {
      if (!isVisitor(caller)) assertRole(caller, ['asker']);
    });
    run.judge = this.judges.of(release.models, {
      caller: callerKey(caller),
      signal: run.signal,
      degrade: (code) => run.degrade(code),
    });
    const found = (await this.exhaustion.skipsSearch(run, release))
      ? NOTHING_SEARCHED
      : await run.step('retrieval', 'retrieving', () => this.retrieval.searchQuestion(run));

    // The planner proposes, the gate decides and the tool host acts, until there is a report.
    const plan = await this.planning.run(run, release, found);
    if (plan.kind === 'handoff') return this.review.handOff(run, plan);

    const { proposal, evidence } = plan;
    const validated = await run.step('validation', 'validating-citations', () =>
      validateClaims(proposal, evidence, request.question, run.judge),
    );
    const handoff = await this.review.handoffFor(run, release, validated, evidence);
    if (handoff) return this.review.handOff(run, handoff);

    const citations = validated.claims.flatMap((claim) => claim.citations);
    const notes = sourceNotes(citations, evidence, request.filter);
    const report = composeReport(ownerOf(run.task), {
      question: request.question,
      format: request.output.format,
      proposal,
      evidence,
      validated: { ...validated, limitations: [...validated.limitations, ...notes] },
      degradations: run.degradations,
    });
    await run.step('artifact-write', 'writing-artifact', () => this.artifacts.write(run, report));
    const artifact = await run.step('artifact-verification', null, () =>
      this.artifacts.readBack(run),
    );
    await run.step('commit', null, () => this.terminal.finish(run, artifact));
  }

  private async releaseFor(run: Run): Promise<Release> {
    const release = await this.releases.load(run.task.releaseId);
    if (!run.environment.byWords) return release;
    run.degrade('COMPARED_BY_WORDS');
    return withoutBuiltIn(release);
  }
}
