import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database, batched, type Transaction } from '../../common/database/index.js';
import { faultPoint } from '../../common/fault-points.js';
import type { VerifiedArtifact } from '../artifacts/index.js';
import { isVisitor } from '../auth/index.js';
import { DocumentAccess } from '../corpus/index.js';
import {
  type TransitionOptions,
  planTransition,
  type PlannedTransition,
  type Task,
  TaskTransitions,
} from '../tasks/index.js';
import { VaultStaging } from '../vault/index.js';
import { CommitObserver, type Observer } from './commit-observer.js';
import { RunInterrupted } from './run-failure.js';
import type { Run } from './run.js';

interface PendingCommit {
  transition: PlannedTransition;
  artifact: VerifiedArtifact;
}

interface Ended {
  task: Task;
  report: VerifiedArtifact;
}

/** The only way to `completed` and `no_answer`. It takes nothing but a verified artifact. */
@Injectable()
export class TerminalCommit implements OnModuleInit {
  private observers: Observer[] = [];
  private readonly commitBatched = batched((commits: readonly PendingCommit[]) =>
    this.commitAll(commits, 'live'),
  );

  constructor(
    private readonly db: Database,
    private readonly transitions: TaskTransitions,
    private readonly access: DocumentAccess,
    private readonly vault: VaultStaging,
    private readonly discovery: DiscoveryService,
  ) {}

  onModuleInit(): void {
    this.observers = CommitObserver.find(this.discovery);
  }

  async finish(run: Run, artifact: VerifiedArtifact): Promise<void> {
    const task = { ...(await run.stopStageReports()), completedSteps: run.completedSteps };
    const ended = await this.commit(task, artifact, { lease: 'live', record: run.record });
    if (!ended) throw new RunInterrupted('RUN_SUPERSEDED');
  }

  /** Resolves to undefined if a cancellation or a scan changed the task first. */
  async commit(
    task: Task,
    artifact: VerifiedArtifact,
    { lease, record }: TransitionOptions,
  ): Promise<Task | undefined> {
    const { sha256, bytes, report } = artifact;
    const kind = report.status === 'answered' ? 'complete' : 'abstain';
    const transition = planTransition(
      task,
      { kind, artifact: { sha256, bytes: bytes.length } },
      record,
    );
    const pending = { transition, artifact };
    return lease === 'live'
      ? this.commitBatched(pending)
      : (await this.commitAll([pending], lease))[0];
  }

  private commitAll(commits: readonly PendingCommit[], lease: TransitionOptions['lease']) {
    return this.db.transaction(async (tx) => {
      const tasks = await this.transitions.applyAll(
        tx,
        commits.map(({ transition }) => transition),
        { lease },
      );
      const ended = commits.flatMap(({ artifact }, index) => {
        const task = tasks[index];
        return task ? [{ task, report: artifact }] : [];
      });
      await this.refuseWithdrawn(tx, ended);
      // A visitor's question must be gone after its retention, and the vault may be locked for longer.
      const kept = ended.filter(({ task }) => task.purpose === 'live' && !isVisitor(task.caller));
      await this.vault.stage(tx, kept, 'commit');
      const keptTasks = kept.map(({ task }) => task);
      for (const observer of this.observers) await observer.committing(tx, keptTasks);
      for (const { task } of ended)
        await faultPoint('terminal.before-commit', task.request.question);
      return tasks;
    });
  }

  private async refuseWithdrawn(tx: Transaction, ended: Ended[]): Promise<void> {
    for (const projectId of new Set(ended.map(({ task }) => task.projectId).sort()))
      await this.access.holdAgainstErasure(tx, projectId);
    const withdrawn = await this.access.withdrawnFromEach(
      tx,
      ended.map(({ task, report }) => ({ caller: task.caller, documents: report.documents })),
    );
    if (withdrawn.flat().length > 0) throw new RunInterrupted('EVIDENCE_WITHDRAWN');
  }
}
