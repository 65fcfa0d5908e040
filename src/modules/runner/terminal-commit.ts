import { Injectable } from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import { faultPoint } from '../../common/fault-points.js';
import type { VerifiedArtifact } from '../artifacts/index.js';
import { DocumentAccess } from '../corpus/index.js';
import { type MoveOptions, type Task, TaskTransitions } from '../tasks/index.js';
import { VaultStaging } from '../vault/index.js';
import { RunInterrupted } from './run-failure.js';
import type { Run } from './run.js';

/** The only way to `completed` and `no_answer`. It takes nothing but a verified artifact. */
@Injectable()
export class TerminalCommit {
  constructor(
    private readonly db: Database,
    private readonly transitions: TaskTransitions,
    private readonly access: DocumentAccess,
    private readonly vault: VaultStaging,
  ) {}

  async finish(run: Run, artifact: VerifiedArtifact): Promise<void> {
    const task = { ...(await run.holdStill()), completedSteps: run.completedSteps };
    const ended = await this.commit(task, artifact, { lease: 'live', record: run.record });
    if (!ended) throw new RunInterrupted('RUN_SUPERSEDED');
  }

  /** Resolves to nothing if a cancel or a scan came first. */
  commit(task: Task, artifact: VerifiedArtifact, options: MoveOptions): Promise<Task | undefined> {
    const { sha256, bytes, report, documents } = artifact;
    const kind = report.status === 'answered' ? 'complete' : 'abstain';
    const staging = task.purpose === 'live' ? this.vault.atCommit(task, artifact) : undefined;
    return this.db.transaction(async (tx) => {
      const ended = await this.transitions.apply(
        tx,
        task,
        { kind, artifact: { sha256, bytes: bytes.length } },
        { ...options, alongside: staging?.insertion },
      );
      if (!ended) return undefined;
      await this.access.holdAgainstErasure(tx, task.projectId);
      const withdrawn = await this.access.withdrawn(tx, task.caller, documents);
      if (withdrawn.length > 0) throw new RunInterrupted('EVIDENCE_WITHDRAWN');
      await staging?.complete(tx);
      await faultPoint('terminal.before-commit', task.request.question);
      return ended;
    });
  }
}
