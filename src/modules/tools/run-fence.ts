import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../common/database/index.js';
import { DocumentAccess } from '../corpus/index.js';
import { runHoldsLease, type Task, TaskTransitions } from '../tasks/index.js';
import { type JournalEntry, withoutText } from './journal/journal-entry.js';
import { Journal } from './journal/journal.js';

/**
 * The run has lost its lease, its evidence or its release. It must stop, though a later run may
 * succeed.
 */
export class RunFenced extends Error {
  constructor(readonly code: 'RUN_SUPERSEDED' | 'EVIDENCE_WITHDRAWN' | 'RELEASE_WITHDRAWN') {
    super(code);
  }
}

/**
 * Checks a run's lease before each write to the journal or the effect ledger, so that a stale run
 * changes nothing.
 */
@Injectable()
export class RunFence {
  constructor(
    private readonly db: Database,
    private readonly transitions: TaskTransitions,
    private readonly access: DocumentAccess,
    private readonly journal: Journal,
  ) {}

  /** Journals `entry`, if the task is running and its asker may still read all that it was shown. */
  async record(task: Task, entry: JournalEntry): Promise<void> {
    const intact = await this.within(task, async (tx) => {
      const intact = await this.mayRead(tx, task, entry);
      await this.journal.write(tx, task, intact ? entry : withoutText(entry));
      return intact;
    });
    if (!intact) throw new RunFenced('EVIDENCE_WITHDRAWN');
  }

  /** No cancel, erasure or closing of a document commits while `work` runs. */
  beforeEffect<T>(
    task: Task,
    entry: JournalEntry,
    work: (tx: Transaction) => Promise<T>,
  ): Promise<T> {
    return this.within(task, async (tx) => {
      if (!(await this.mayRead(tx, task, entry))) throw new RunFenced('EVIDENCE_WITHDRAWN');
      await this.journal.write(tx, task, entry);
      return work(tx);
    });
  }

  /** A cancelling task still needs to know how its last call ended. */
  afterEffect<T>(task: Task, work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.within(task, work, ['running', 'cancelling']);
  }

  private within<T>(
    task: Task,
    work: (tx: Transaction) => Promise<T>,
    statuses: Task['status'][] = ['running'],
  ): Promise<T> {
    return this.db.transaction(async (tx) => {
      await this.transitions.lock(tx, task.id);
      const { holds } = await tx.one<{ holds: boolean }>(
        sql`SELECT ${runHoldsLease(task, statuses)} AS holds`,
      );
      if (!holds) throw new RunFenced('RUN_SUPERSEDED');
      return work(tx);
    });
  }

  private async mayRead(tx: Transaction, task: Task, entry: JournalEntry): Promise<boolean> {
    await this.access.holdAgainstErasure(tx, task.projectId);
    return (await this.access.withdrawn(tx, task.caller, entry.shownDocuments)).length === 0;
  }
}
