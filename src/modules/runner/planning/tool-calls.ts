import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { DocumentAccess } from '../../corpus/index.js';
import type { ReasonCode } from '../../handoff/index.js';
import {
  decideCall,
  type Exposure,
  findTool,
  type GateDecision,
  type Tool,
} from '../../policy/index.js';
import type { Passage } from '../../retrieval/index.js';
import {
  Approvals,
  type JournalStep,
  type EvidenceAccess,
  ToolHost,
  withOutcome,
} from '../../tools/index.js';
import { RunRetrieval } from '../run-retrieval.js';
import type { PlanningState } from './planning-state.js';

/** Passes a proposed tool call through the policy gate, and makes the call if it is allowed. */
@Injectable()
export class ToolCalls {
  constructor(
    private readonly db: Database,
    private readonly access: DocumentAccess,
    private readonly approvals: Approvals,
    private readonly host: ToolHost,
    private readonly retrieval: RunRetrieval,
  ) {}

  /**
   * Records the outcome of the journal's last step, or resolves to the reason why the step needs
   * human review.
   */
  async execute(state: PlanningState, pending: JournalStep): Promise<ReasonCode | undefined> {
    const { run, release } = state;
    const step = state.entry.steps.length - 1;
    const decision = await run.step('gate', null, () => this.decide(state, pending, step));
    // Traces hold no free text, so a tool name that the planner invented is left out.
    const tool = findTool(release.bundle, pending.call.tool)?.name ?? null;
    run.addToTrace({
      step: 'gate-decision',
      call: step,
      tool,
      verdict: decision.verdict,
      code: decision.code,
    });
    if (decision.verdict === 'confirm') return 'APPROVAL_REQUIRED';

    const outcome =
      decision.verdict === 'refuse'
        ? ({ status: 'refused', code: decision.code, message: decision.message } as const)
        : await run.step('tool', 'running-tool', () =>
            this.call(state, pending, step, decision.tool),
          );
    if (outcome.status === 'unknown') return 'UNKNOWN_EFFECT';
    state.entry = withOutcome(state.entry, step, outcome);
    return undefined;
  }

  private async decide(
    state: PlanningState,
    { call, callSha256 }: JournalStep,
    step: number,
  ): Promise<GateDecision> {
    const { run, release, entry, stepsLeft } = state;
    const subject = { taskId: run.task.id, step, callSha256, releaseId: release.releaseId };
    return decideCall(release.bundle, {
      call,
      grantee: run.environment.grantee,
      exposure: await this.exposureOf(state),
      spend: entry.spend,
      stepsLeft,
      repeated: entry.steps.some(
        (made) => made.callSha256 === callSha256 && made.outcome?.status === 'succeeded',
      ),
      approved:
        run.environment.recordedApproval(step) ?? (await this.approvals.inForce(this.db, subject)),
    });
  }

  private async exposureOf(state: PlanningState): Promise<Exposure> {
    const { projectId, request } = state.run.task;
    const anyone = { projectId, roles: [], groups: [] };
    const closed = await this.access.withdrawn(this.db, anyone, state.snapshot().shownDocuments);
    const outputs = state.entry.steps.flatMap(({ outcome }) =>
      outcome?.status === 'succeeded' ? [JSON.stringify(outcome.output)] : [],
    );
    const notes = state.notes.map(({ text }) => text);
    return {
      question: request.question,
      untrustedTexts: [...state.pool.evidence.passages.flatMap(textsOf), ...notes, ...outputs],
      restricted: closed.length > 0,
    };
  }

  private async call(
    state: PlanningState,
    { call, callSha256 }: JournalStep,
    step: number,
    tool: Tool,
  ) {
    const { run, release } = state;
    const names = { call: step, tool: tool.name };
    const simulated = tool.effectful && !run.environment.live;
    const onStart = () =>
      run.addToTrace({ step: 'tool-started', ...names, version: tool.version, simulated });
    state.spend({ toolCalls: 1, cost: tool.costPerCall });
    const toolStep = {
      task: run.task,
      release,
      tool,
      step,
      call,
      callSha256,
      entry: state.snapshot(),
      simulated,
      recordedOutcome: run.environment.recordedOutcome(step),
      onStart,
    };
    const outcome = await state.spendTimeOn(() =>
      this.host.call(toolStep, this.evidenceAccessOf(state), run.signal),
    );
    const code = 'code' in outcome ? outcome.code : null;
    run.addToTrace({ step: 'tool-ended', ...names, status: outcome.status, code });
    return outcome;
  }

  private evidenceAccessOf({ run, release, pool, lowOnBudget }: PlanningState): EvidenceAccess {
    const { maxEvidenceChunks } = run.task.request.limits;
    const reduced = Math.min(maxEvidenceChunks, release.bundle.degradation.reducedEvidenceChunks);
    return {
      passages: pool.evidence.passages,
      search: async (query) =>
        pool.addSearch(
          await this.retrieval.search(run, query, lowOnBudget ? reduced : maxEvidenceChunks),
        ),
      add: (passages) => {
        const fresh = pool.add(passages);
        run.recordEvidence({ ...pool.evidence, candidates: [], passages: fresh });
        return fresh;
      },
    };
  }
}

/** A planner is shown a passage under its document's name and its headings. */
function textsOf({ document, span }: Passage): string[] {
  const headings = document.sections.flatMap((section) => section.headings.at(-1) ?? []);
  return [document.text.slice(span.start, span.end), document.documentId, headings.join('\n')];
}
