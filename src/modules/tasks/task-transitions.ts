import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { empty, join, raw, type Sql, sql, type Transaction } from '../../common/database/index.js';
import { extensionPoint } from '../../common/extension-point.js';
import { WorkSettings } from '../../common/work.settings.js';
import { Outbox } from '../outbox/index.js';
import type { RunRecord } from './entities/run.entity.js';
import type { Task } from './entities/task.entity.js';
import { runEnd, runStart } from './run-rows.js';
import { TaskWatch } from './streams/task-watch.js';
import { eventInsertion, messagesFor } from './task-news.js';
import { TASK_COLUMNS } from './task-rows.js';
import { advance, holdsLease, isTerminal, type Move, TRANSITIONS } from './task-state-machine.js';

/** Told, in the same transaction, when a task stops waiting for a person. */
export const WaitObserver = extensionPoint<{
  waitEnded(tx: Transaction, task: Task): Promise<void>;
}>();

export interface MoveOptions {
  /** A run moves its task under a `live` lease, and a scan only under an `expired` one. */
  lease?: 'live' | 'expired';
  record?: RunRecord;
  /** One more write for the same statement. It must take effect only if `moved` holds. */
  alongside?: (moved: Sql) => Sql;
}

const MOVED = sql`EXISTS (SELECT FROM moved)`;
const LEASE_IS = {
  live: sql`AND lease_expires_at > clock_timestamp()`,
  expired: sql`AND lease_expires_at <= clock_timestamp()`,
};

/** The one writer of task states. Task, event, run and outbox rows change in one statement. */
@Injectable()
export class TaskTransitions {
  /** A process that freezes while it holds a task's row loses its connection, and so the lock. */
  private readonly boundLockTime: Sql;

  constructor(
    private readonly settings: WorkSettings,
    private readonly outbox: Outbox,
    private readonly watch: TaskWatch,
    private readonly discovery: DiscoveryService,
  ) {
    const ms = String(Math.max(settings.leaseMs, 2000));
    this.boundLockTime = sql`set_config('idle_in_transaction_session_timeout', ${ms}, true) IS NOT NULL`;
  }

  lock(tx: Transaction, taskId: string): Promise<Task | undefined> {
    return tx.maybe<Task>(sql`
      SELECT ${TASK_COLUMNS} FROM tasks WHERE id = ${taskId} AND ${this.boundLockTime} FOR UPDATE`);
  }

  /**
   * Moves `task` on from the version that it shows, and locks its row. Resolves to nothing, having
   * written nothing, if another writer came first or the lease is not as required.
   */
  async apply(
    tx: Transaction,
    task: Task,
    move: Move,
    options: MoveOptions = {},
  ): Promise<Task | undefined> {
    const next = advance(task, move);
    const code = 'code' in move ? move.code : next.terminalCode;
    const messages = messagesFor(next, move.kind === 'requeue' ? { delayMs: move.delayMs } : {});
    const writes = [
      eventInsertion(next, TRANSITIONS[move.kind].event, code, MOVED),
      move.kind === 'claim' && runStart(next, MOVED),
      holdsLease(task.status) &&
        !holdsLease(next.status) &&
        runEnd(next, code, MOVED, options.record),
      messages.length > 0 && this.outbox.insertion(messages, MOVED),
      options.alongside?.(MOVED) ?? false,
    ].filter((write) => write !== false);

    const times = await tx.maybe<Pick<Task, 'updatedAt' | 'leaseExpiresAt'>>(sql`
      WITH moved AS (
        UPDATE tasks
        SET status = ${next.status}, stage = ${next.stage}, version = ${next.version},
            attempt = ${next.attempt}, failed_attempts = ${next.failedAttempts},
            lost_leases = ${next.lostLeases}, completed_steps = ${next.completedSteps},
            cancel_requested = ${next.cancelRequested}, run_id = ${next.runId},
            release_id = ${next.releaseId}, policy_bundle_id = ${next.policyBundleId},
            terminal_code = ${next.terminalCode}, error_message = ${next.errorMessage},
            artifact_sha256 = ${next.artifactSha256}, artifact_bytes = ${next.artifactBytes},
            lease_expires_at = ${this.leaseAfter(move, next)}, updated_at = now()
            ${task.script && isTerminal(next.status) ? sql`, script = NULL` : empty}
        WHERE id = ${task.id} AND version = ${task.version} ${options.lease ? LEASE_IS[options.lease] : empty}
        RETURNING updated_at, lease_expires_at),
      ${join(writes.map((write, index) => sql`${raw(`write_${index}`)} AS (${write})`))}
      SELECT updated_at, lease_expires_at FROM moved WHERE ${this.boundLockTime}`);
    if (!times) return undefined;

    const moved = { ...next, ...times };
    if (task.status === 'needs_human') {
      for (const observer of WaitObserver.find(this.discovery)) await observer.waitEnded(tx, moved);
    }
    this.outbox.publishAfterCommit(tx, messages);
    tx.afterCommit(() => this.watch.announce(moved));
    return moved;
  }

  /** Sends queued tasks another message. Whichever of a task's messages comes second is void. */
  async orderAgain(tx: Transaction, tasks: Task[]): Promise<void> {
    const messages = tasks
      .filter(({ status }) => status === 'queued')
      .flatMap((task) => messagesFor(task, {}));
    await tx.run(this.outbox.insertion(messages, sql`true`));
    this.outbox.publishAfterCommit(tx, messages);
  }

  private leaseAfter(move: Move, next: Task): Sql {
    if (move.kind === 'claim')
      return sql`clock_timestamp() + ${this.settings.leaseMs} * interval '1 ms'`;
    return holdsLease(next.status) ? sql`lease_expires_at` : sql`NULL`;
  }
}
