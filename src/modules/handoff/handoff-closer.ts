import { sql, type Transaction } from '../../common/database/index.js';
import { type Task, WaitObserver } from '../tasks/index.js';

/** However a wait ends, its handoff ends with it. */
@WaitObserver()
export class HandoffCloser {
  async waitEnded(tx: Transaction, task: Task): Promise<void> {
    await tx.run(sql`
      UPDATE handoffs SET status = 'closed', closed_at = now()
      WHERE task_id = ${task.id} AND status = 'open'`);
  }
}
