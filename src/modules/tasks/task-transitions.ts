import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import {
  columnsOf,
  empty,
  insertInto,
  join,
  raw,
  rowsLike,
  type Sql,
  sql,
  type Transaction,
} from '../../common/database/index.js';
import { extensionPoint } from '../../common/extension-point.js';
import { WorkSettings } from '../../common/work.settings.js';
import { type Envelope, Outbox } from '../outbox/index.js';
import type { RunRecord } from './entities/run.entity.js';
import type { Task } from './entities/task.entity.js';
import { planTransition, type PlannedTransition, stateOf } from './planned-transition.js';
import { runEnds, runStarts } from './run-rows.js';
import { TaskWatch } from './streams/task-watch.js';
import { messagesFor } from './task-events.js';
import { TASK_COLUMNS } from './task-rows.js';
import type { Transition } from './task-state-machine.js';

/** Called in the same transaction when a task leaves `needs_human`. */
export const WaitObserver = extensionPoint<{
  waitEnded(tx: Transaction, task: Task): Promise<void>;
}>();

export interface TransitionOptions {
  /** The state that the lease must be in: `live` for the run itself, and `expired` for a scan. */
  lease?: 'live' | 'expired';
  record?: RunRecord;
}

interface BatchOptions extends Pick<TransitionOptions, 'lease'> {
  /**
   * A further write in the same statement. `moved` selects the ids of the tasks that were updated.
   */
  extraWrite?: (moved: Sql) => Sql;
}

type Times = Pick<Task, 'id' | 'updatedAt' | 'leaseExpiresAt'>;

const MOVED = sql`(SELECT id FROM moved)`;
const LEASE_IS = {
  live: sql`AND tasks.lease_expires_at > clock_timestamp()`,
  expired: sql`AND tasks.lease_expires_at <= clock_timestamp()`,
};

/** The one writer of task states. Task, event, run and outbox rows change in one statement. */
@Injectable()
export class TaskTransitions {
  /**
   * Sets a timeout, so that a frozen process holds a task's row lock no longer than it would hold a
   * lease.
   */
  private readonly limitLockTime: Sql;

  constructor(
    private readonly settings: WorkSettings,
    private readonly outbox: Outbox,
    private readonly watch: TaskWatch,
    private readonly discovery: DiscoveryService,
  ) {
    const ms = String(Math.max(settings.leaseMs, 2000));
    this.limitLockTime = sql`set_config('idle_in_transaction_session_timeout', ${ms}, true) IS NOT NULL`;
  }

  lock(tx: Transaction, taskId: string): Promise<Task | undefined> {
    return tx.maybe<Task>(sql`
      SELECT ${TASK_COLUMNS} FROM tasks WHERE id = ${taskId} AND ${this.limitLockTime} FOR UPDATE`);
  }

  /**
   * Applies a transition if the task is still at the version in `task`, and locks its row. Resolves
   * to undefined, with nothing written, if another writer came first or the lease is not as
   * required.
   */
  async apply(
    tx: Transaction,
    task: Task,
    transition: Transition,
    { lease, record }: TransitionOptions = {},
  ): Promise<Task | undefined> {
    const [moved] = await this.applyAll(tx, [planTransition(task, transition, record)], { lease });
    return moved;
  }

  /**
   * `apply` for several different tasks in one statement. Each succeeds or is skipped
   * independently.
   */
  async applyAll(
    tx: Transaction,
    transitions: readonly PlannedTransition[],
    { lease, extraWrite }: BatchOptions,
  ): Promise<(Task | undefined)[]> {
    if (transitions.length === 0) return [];
    const messages = this.outbox.withConsumers(
      transitions.flatMap((transition) => transition.messages),
    );
    const events = transitions.map(({ event }) => event);
    const writes = [
      sql`${insertInto('task_events', events)} WHERE task_id IN ${MOVED}`,
      runStarts(transitions, MOVED),
      runEnds(transitions, MOVED),
      messages[0] && this.outbox.insertion(messages, sql`payload->>'taskId' IN ${MOVED}`),
      extraWrite?.(MOVED),
    ].filter((write) => write !== undefined);
    const rows = await tx.rows<Times>(sql`
      WITH moved AS (${this.update(transitions, lease)}),
      ${join(writes.map((write, index) => sql`${raw(`write_${index}`)} AS (${write})`))}
      SELECT id, updated_at, lease_expires_at FROM moved WHERE ${this.limitLockTime}`);

    const results = [];
    for (const transition of transitions) {
      const times = rows.find(({ id }) => id === transition.task.id);
      const moved = times && { ...transition.next, ...times };
      const sent = transition.messages.filter((message) => messages.includes(message));
      if (moved) await this.notify(tx, transition.task, moved, sent);
      results.push(moved);
    }
    return results;
  }

  /** Enqueues queued tasks again. Whichever of a task's messages arrives second is ignored. */
  enqueueAgain(tx: Transaction, tasks: Task[]): Promise<void> {
    const queued = tasks.filter(({ status }) => status === 'queued');
    return this.outbox.sendAll(
      tx,
      queued.flatMap((task) => messagesFor(task, {})),
    );
  }

  /** The list of ids repeats the join's condition, so that Postgres uses the index. */
  private update(
    transitions: readonly PlannedTransition[],
    lease: TransitionOptions['lease'],
  ): Sql {
    const states = transitions.map(({ next }) => stateOf(next));
    return sql`
      UPDATE tasks
      SET (${columnsOf(states)}) = (${columnsOf(states, 'next')}), updated_at = now(),
          script = CASE WHEN next.terminal_code IS NULL THEN tasks.script END,
          lease_expires_at = CASE WHEN next.status IN ('running', 'cancelling') THEN
            coalesce(tasks.lease_expires_at, clock_timestamp() + ${this.settings.leaseMs} * interval '1 ms') END
      FROM ${rowsLike('tasks', states)} next
      WHERE tasks.id = ANY(${states.map(({ id }) => id)}) AND tasks.id = next.id
        AND tasks.version = next.version - 1 ${lease ? LEASE_IS[lease] : empty}
      RETURNING tasks.id, tasks.updated_at, tasks.lease_expires_at`;
  }

  private async notify(tx: Transaction, before: Task, moved: Task, messages: Envelope[]) {
    if (before.status === 'needs_human') {
      for (const observer of WaitObserver.find(this.discovery)) await observer.waitEnded(tx, moved);
    }
    this.outbox.publishAfterCommit(tx, messages);
    tx.afterCommit(() => this.watch.announce(moved));
  }
}
