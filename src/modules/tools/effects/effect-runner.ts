import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { fingerprint } from '../../../common/hashing.js';
import { activeTraceparent } from '../../../common/tracing.js';
import { ApiKeysService } from '../../auth/index.js';
import { type HttpTool, ReleaseRepository, type Tool } from '../../policy/index.js';
import { Approvals } from '../approvals.js';
import { Notes } from '../built-in/notes.js';
import type { CallResult } from '../call-result.js';
import { HttpTools } from '../http/http-tools.js';
import { RunFence, RunFenced } from '../run-fence.js';
import type { ToolStep } from '../tool-step.js';
import { EffectLedger } from './effect-ledger.js';
import { answerFromLedger, effectToken } from './effect.js';

const failed = (code: string): CallResult => ({ status: 'failed', code });

/** Makes a call that changes something: its intent is committed first, and it is never retried. */
@Injectable()
export class EffectRunner {
  constructor(
    private readonly fence: RunFence,
    private readonly ledger: EffectLedger,
    private readonly approvals: Approvals,
    private readonly releases: ReleaseRepository,
    private readonly keys: ApiKeysService,
    private readonly http: HttpTools,
    private readonly notes: Notes,
  ) {}

  async perform(step: ToolStep, tool: Exclude<Tool, { effectful: false }>): Promise<CallResult> {
    const { task } = step;
    await faultPoint('tool.before-intent', task.id);
    const revoked = await this.keys.revokedAmong([task.caller.credentialId]);
    if (revoked.size > 0) return failed('KEY_REVOKED');
    if (tool.url !== null) return this.callHttpTool(step, tool);
    const builtIn = { 'memory.write': () => this.saveNote(step) };
    return builtIn[tool.name]();
  }

  /** The note commits with its receipt, so its outcome is never unknown. */
  private saveNote(step: ToolStep): Promise<CallResult> {
    const { task, call, entry } = step;
    return this.fence.beforeEffect(task, entry, async (tx) => {
      const earlyResult = await this.checkAndRecordIntent(tx, step);
      if (earlyResult) return earlyResult;
      const { note } = call.input as { note: string };
      const noteId = await this.notes.save(tx, task, note, entry.shownDocuments);
      return this.settle(tx, step, { status: 'succeeded', output: { noteId } });
    });
  }

  /** Only the tool's own timeout ends the wait: a cancel would turn a known effect into an unknown one. */
  private async callHttpTool(step: ToolStep, tool: HttpTool): Promise<CallResult> {
    const { task, call, entry } = step;
    const deadline = Date.now() + tool.timeoutMs;
    const earlyResult = await this.fence.beforeEffect(task, entry, (tx) =>
      this.checkAndRecordIntent(tx, step),
    );
    if (earlyResult) return earlyResult;
    await faultPoint('tool.before-call', task.id);
    // A worker that was suspended here must not send what a scan has since found to be absent.
    const msLeft = deadline - Date.now();
    const result =
      msLeft <= 0
        ? failed('NOT_SENT_IN_TIME')
        : await this.http.call(tool, {
            token: effectToken(task.id, step.step),
            input: call.input,
            traceparent: activeTraceparent(task.traceparent),
            signal: AbortSignal.timeout(msLeft),
          });
    await faultPoint('tool.after-call', task.id);
    await this.fence.afterEffect(task, (tx) => this.settle(tx, step, result));
    await faultPoint('tool.after-receipt', task.id);
    return result;
  }

  /** Checks once more and records the intent. Resolves to a result if the call must not be made. */
  private async checkAndRecordIntent(
    tx: Transaction,
    toolStep: ToolStep,
  ): Promise<CallResult | null> {
    const { task, release, tool, step, callSha256 } = toolStep;
    const { releaseId } = release;
    if (await this.releases.isWithdrawn(tx, releaseId)) throw new RunFenced('RELEASE_WITHDRAWN');
    const subject = { taskId: task.id, step, callSha256, releaseId };
    if (tool.needsConfirmation && !(await this.approvals.inForce(tx, subject))) {
      return failed('APPROVAL_EXPIRED');
    }
    const token = effectToken(task.id, step);
    const requestSha256 = fingerprint([callSha256, tool.version]);
    const recorded = await this.ledger.find(tx, token);
    const answer = recorded && answerFromLedger(recorded, requestSha256);
    if (answer) return answer;
    await this.ledger.recordIntent(tx, task, {
      token,
      step,
      tool: tool.name,
      toolVersion: tool.version,
      requestSha256,
      timeoutMs: tool.url === null ? 0 : tool.timeoutMs,
      hasStatusEndpoint: tool.url !== null && tool.statusUrl !== null,
    });
    tx.afterCommit(() => toolStep.onStart());
    return null;
  }

  private async settle(tx: Transaction, { task, step }: ToolStep, result: CallResult) {
    await this.ledger.settle(tx, task, { token: effectToken(task.id, step), step }, result, 'run');
    return result;
  }
}
