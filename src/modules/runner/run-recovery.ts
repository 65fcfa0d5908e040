import { Injectable } from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import { ArtifactStore } from '../artifacts/index.js';
import { Handoffs } from '../handoff/index.js';
import { ReleaseRepository } from '../policy/index.js';
import {
  holdsLease,
  LEASE_EXPIRED,
  type Transition,
  type TransitionOptions,
  type Task,
  TaskRows,
  TaskTransitions,
} from '../tasks/index.js';
import { EffectLedger } from '../tools/index.js';
import { RunArtifacts } from './run-artifacts.js';
import { environmentOf } from './run-environment.js';
import { transitionAfter, type RunFailure, RunInterrupted } from './run-failure.js';
import type { ClaimedTask, Run } from './run.js';
import { TerminalCommit } from './terminal-commit.js';

/**
 * Recovers a task whose run did not finish, either in the run's own worker or in a scan of expired
 * leases. Each method resolves to the updated task, or to undefined if another writer got to it
 * first.
 */
@Injectable()
export class RunRecovery {
  constructor(
    private readonly db: Database,
    private readonly rows: TaskRows,
    private readonly transitions: TaskTransitions,
    private readonly releases: ReleaseRepository,
    private readonly store: ArtifactStore,
    private readonly artifacts: RunArtifacts,
    private readonly terminal: TerminalCommit,
    private readonly ledger: EffectLedger,
    private readonly handoffs: Handoffs,
  ) {}

  async afterFailure(run: Run, failure: RunFailure): Promise<Task | undefined> {
    const task = await this.rows.find(run.task.id);
    if (task?.runId !== run.task.runId) return undefined;
    const { completedSteps, record } = run;
    return this.recover({ ...task, runId: task.runId, completedSteps }, failure, {
      lease: 'live',
      record,
    });
  }

  async afterExpiry({ runId, ...task }: Task): Promise<Task | undefined> {
    if (runId === null) return undefined;
    return this.recover({ ...task, runId }, new RunInterrupted(LEASE_EXPIRED), {
      lease: 'expired',
    });
  }

  /**
   * If the run stored a report that passes verification, the task is completed with it and is not
   * run again.
   */
  private async recover(
    task: ClaimedTask,
    failure: RunFailure,
    options: TransitionOptions,
  ): Promise<Task | undefined> {
    const artifact = task.status === 'running' && (await this.artifacts.findVerified(task));
    try {
      const ended = artifact && (await this.terminal.commit(task, artifact, options));
      if (ended) return ended;
    } catch (error) {
      if (!(error instanceof RunInterrupted)) throw error;
      failure = error;
    }
    return this.releaseTask(task, failure, options);
  }

  private async releaseTask(
    { id, runId, releaseId, completedSteps }: ClaimedTask,
    failure: RunFailure,
    options: TransitionOptions,
  ): Promise<Task | undefined> {
    const { bundle } = await this.releases.load(releaseId);
    return this.db.transaction(async (tx) => {
      const task = await this.transitions.lock(tx, id);
      if (task?.runId !== runId || !holdsLease(task.status)) return undefined;
      const hasUnknownEffect = await this.ledger.hasUnknown(tx, id);
      const transition: Transition =
        task.status === 'cancelling'
          ? { kind: 'cancel' }
          : transitionAfter(failure, task, {
              maxAttempts: bundle.maxAttempts,
              backsOff: !environmentOf(task).injectsFaults,
            });
      const moved = hasUnknownEffect
        ? await this.handoffs.open(tx, task, { reasonCode: 'UNKNOWN_EFFECT' }, options)
        : await this.transitions.apply(tx, task, { ...transition, completedSteps }, options);
      if (moved) await this.store.discard(tx, [runId]);
      return moved;
    });
  }
}
