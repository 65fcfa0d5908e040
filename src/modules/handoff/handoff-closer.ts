import { sql, type Transaction } from '../../common/database/index.js';
import { type Task, WaitObserver } from '../tasks/index.js';

/** Closes the open handoff whenever its task leaves `needs_human`. */
@WaitObserver()
export class HandoffCloser {
  async waitEnded(tx: Transaction, task: Task): Promise<void> {
    await tx.run(sql`
      UPDATE handoffs SET status = 'closed', closed_at = now()
      WHERE task_id = ${task.id} AND status = 'open'`);
  }
}
