import { Injectable } from '@nestjs/common';
import {
  Database,
  insertInto,
  sql,
  batched,
  type Transaction,
} from '../../../common/database/index.js';
import { type Envelope, Outbox } from '../../outbox/index.js';
import type { Task } from '../entities/task.entity.js';
import { pinInsertion } from '../pinned-corpora.js';
import { eventOf, messagesFor, type TaskSnapshot } from '../task-events.js';

interface NewTask {
  task: TaskSnapshot;
  messages: Envelope[];
}

const CREATED = sql`(SELECT id FROM created)`;

/** Commits new tasks, each with its first event and its outbox message, in one statement. */
@Injectable()
export class TaskCreation {
  private readonly insert = batched((tasks: readonly NewTask[]) =>
    this.db.statement((tx) => this.insertAll(tx, tasks)),
  );

  constructor(
    private readonly db: Database,
    private readonly outbox: Outbox,
  ) {}

  /**
   * Resolves to undefined if the idempotency key is taken. If another request is inserting the same
   * key, this waits for its commit.
   */
  create(task: TaskSnapshot): Promise<Task | undefined> {
    return this.insert({ task, messages: messagesFor(task, { priority: task.turn }) });
  }

  /**
   * Rows are inserted in the order of their keys, so that two batches with the same keys cannot
   * deadlock.
   */
  private async insertAll(tx: Transaction, batch: readonly NewTask[]) {
    const tasks = batch.map(({ task }) => task);
    const events = tasks.map((task) => eventOf(task, 'task.created', null));
    const messages = batch.flatMap((entry) => entry.messages);
    const rows = await tx.rows<Pick<Task, 'id' | 'createdAt' | 'updatedAt'>>(sql`
      WITH created AS (
        ${insertInto('tasks', tasks)} ORDER BY idempotency_key, project_id, subject, operation
        ON CONFLICT (idempotency_key, project_id, subject, operation) DO NOTHING
        RETURNING id, project_id, corpora, created_at, updated_at),
      pins AS (${pinInsertion(sql`created`)}),
      events AS (${insertInto('task_events', events)} WHERE task_id IN ${CREATED}),
      messages AS (${this.outbox.insertion(messages, sql`payload->>'taskId' IN ${CREATED}`)})
      SELECT id, created_at, updated_at FROM created`);
    return batch.map(({ task, messages: own }) => {
      const times = rows.find(({ id }) => id === task.id);
      if (times) this.outbox.publishAfterCommit(tx, own);
      return times && { ...task, ...times };
    });
  }
}
