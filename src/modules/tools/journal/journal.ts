import { Injectable } from '@nestjs/common';
import { type Queryable, sql, type Transaction } from '../../../common/database/index.js';
import { NOTHING_SPENT } from '../../policy/index.js';
import type { Task } from '../../tasks/index.js';
import type { JournalEntry } from './journal-entry.js';

/**
 * Stores what a task's planner proposed and what its tools returned. A task that is planned in one
 * step without a model has no entry.
 */
@Injectable()
export class Journal {
  async read(db: Queryable, taskId: string): Promise<JournalEntry | undefined> {
    const row = await db.maybe<{ entry: JournalEntry }>(sql`
      SELECT entry FROM journals WHERE task_id = ${taskId}`);
    return row?.entry;
  }

  /** For a run, inside its `RunFence`. */
  async write(
    tx: Transaction,
    task: Pick<Task, 'id' | 'projectId'>,
    entry: JournalEntry,
  ): Promise<void> {
    await tx.run(sql`
      INSERT INTO journals (task_id, project_id, entry, documents)
      VALUES (${task.id}, ${task.projectId}, ${JSON.stringify(entry)}, ${JSON.stringify(entry.shownDocuments)})
      ON CONFLICT (task_id) DO UPDATE SET entry = excluded.entry, documents = excluded.documents`);
  }

  async amend(
    tx: Transaction,
    task: Pick<Task, 'id' | 'projectId'>,
    change: (entry: JournalEntry) => JournalEntry,
  ): Promise<void> {
    const row = await tx.maybe<{ entry: JournalEntry }>(sql`
      SELECT entry FROM journals WHERE task_id = ${task.id} FOR UPDATE`);
    await this.write(tx, task, change(row?.entry ?? EMPTY_ENTRY));
  }
}

export const EMPTY_ENTRY: JournalEntry = {
  steps: [],
  report: null,
  spend: NOTHING_SPENT,
  passages: [],
  shownDocuments: [],
  review: null,
};
