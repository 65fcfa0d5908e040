import { Injectable } from '@nestjs/common';
import { Planners, type ReportProposal } from '../../planners/index.js';
import type { Release } from '../../policy/index.js';
import type { Evidence } from '../../retrieval/index.js';
import type { Run } from '../run.js';
import type { HandoffRequest } from './human-handover.js';

export type Plan =
  { kind: 'report'; proposal: ReportProposal; evidence: Evidence } | HandoffRequest;

@Injectable()
export class PlanningLoop {
  constructor(private readonly planners: Planners) {}

  async run(run: Run, release: Release, evidence: Evidence): Promise<Plan> {
    const { question, output } = run.task.request;
    const planner = this.planners.forRelease(release, output.format);
    const proposal = await run.step('planner', 'planning', () =>
      planner.propose({
        ...output,
        question,
        evidence,
        history: [],
        tools: [],
        stepsLeft: 1,
        minConfidence: release.bundle.minConfidence,
        signal: run.signal,
        spend: () => undefined,
      }),
    );
    run.completedSteps += 1;
    return {
      kind: 'report',
      evidence,
      proposal: proposal.kind === 'report' ? proposal : { kind: 'report', claims: [] },
    };
  }
}
