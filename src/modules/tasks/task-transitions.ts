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
import { planMove, type PlannedMove, stateOf } from './planned-move.js';
import { runEnds, runStarts } from './run-rows.js';
import { TaskWatch } from './streams/task-watch.js';
import { messagesFor } from './task-news.js';
import { TASK_COLUMNS } from './task-rows.js';
import type { Move } from './task-state-machine.js';

/** Told, in the same transaction, when a task stops waiting for a person. */
export const WaitObserver = extensionPoint<{
  waitEnded(tx: Transaction, task: Task): Promise<void>;
}>();

export interface MoveOptions {
  /** A run moves its task under a `live` lease, and a scan only under an `expired` one. */
  lease?: 'live' | 'expired';
  record?: RunRecord;
}

interface GroupOptions extends Pick<MoveOptions, 'lease'> {
  /** One more write for the same statement, for those tasks whose ids `moved` selects. */
  alongside?: (moved: Sql) => Sql;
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
  /** A process that freezes while it holds a task's row loses the lock as soon as it would a lease. */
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
    { lease, record }: MoveOptions = {},
  ): Promise<Task | undefined> {
    const [moved] = await this.applyAll(tx, [planMove(task, move, record)], { lease });
    return moved;
  }

  /** `apply` for different tasks at once. Each moves or stays by itself. */
  async applyAll(
    tx: Transaction,
    moves: readonly PlannedMove[],
    { lease, alongside }: GroupOptions,
  ): Promise<(Task | undefined)[]> {
    if (moves.length === 0) return [];
    const messages = this.outbox.heard(moves.flatMap((move) => move.messages));
    const events = moves.map(({ event }) => event);
    const writes = [
      sql`${insertInto('task_events', events)} WHERE task_id IN ${MOVED}`,
      runStarts(moves, MOVED),
      runEnds(moves, MOVED),
      messages[0] && this.outbox.insertion(messages, sql`payload->>'taskId' IN ${MOVED}`),
      alongside?.(MOVED),
    ].filter((write) => write !== undefined);
    const rows = await tx.rows<Times>(sql`
      WITH moved AS (${this.update(moves, lease)}),
      ${join(writes.map((write, index) => sql`${raw(`write_${index}`)} AS (${write})`))}
      SELECT id, updated_at, lease_expires_at FROM moved WHERE ${this.boundLockTime}`);

    const results = [];
    for (const move of moves) {
      const times = rows.find(({ id }) => id === move.task.id);
      const moved = times && { ...move.next, ...times };
      const sent = move.messages.filter((message) => messages.includes(message));
      if (moved) await this.tellOf(tx, move.task, moved, sent);
      results.push(moved);
    }
    return results;
  }

  /** Sends queued tasks another message. Whichever of a task's messages comes second is void. */
  orderAgain(tx: Transaction, tasks: Task[]): Promise<void> {
    const queued = tasks.filter(({ status }) => status === 'queued');
    return this.outbox.sendAll(
      tx,
      queued.flatMap((task) => messagesFor(task, {})),
    );
  }

  /** The list of ids repeats the join's condition, which steers the planner to the index. */
  private update(moves: readonly PlannedMove[], lease: MoveOptions['lease']): Sql {
    const states = moves.map(({ next }) => stateOf(next));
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

  private async tellOf(tx: Transaction, before: Task, moved: Task, messages: Envelope[]) {
    if (before.status === 'needs_human') {
      for (const observer of WaitObserver.find(this.discovery)) await observer.waitEnded(tx, moved);
    }
    this.outbox.publishAfterCommit(tx, messages);
    tx.afterCommit(() => this.watch.announce(moved));
  }
}
