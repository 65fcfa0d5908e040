import { Database, sql } from '../../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { UNHANDLED_MESSAGES } from '../../outbox/index.js';
import { TaskRows, TaskTransitions, UNFINISHED_TASKS } from '../../tasks/index.js';

const BATCH_SIZE = 500;

/**
 * Sends a new message for each queued task that has no unhandled one, as after outbox rows were
 * deleted by hand.
 */
@ScheduledScan()
export class ForgottenTasksScan implements Scan {
  readonly name = 'forgotten-tasks';
  readonly everyMs = 30_000;

  constructor(
    private readonly db: Database,
    private readonly rows: TaskRows,
    private readonly transitions: TaskTransitions,
  ) {}

  async pass(): Promise<Finding[]> {
    const forgotten = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM ${UNFINISHED_TASKS} task WHERE status = 'queued'
      EXCEPT SELECT payload->>'taskId' FROM ${UNHANDLED_MESSAGES} message WHERE queue IN ('runs', 'evaluations')
      LIMIT ${BATCH_SIZE}`);
    if (forgotten.length === 0) return [];
    const tasks = await this.rows.findMany(forgotten.map(({ id }) => id));
    await this.db.statement((tx) => this.transitions.enqueueAgain(tx, tasks));
    return tasks.map(({ id }) => ({
      resource: id,
      outcome: 'repaired',
      detail: 'The task was queued with no message. One was sent.',
    }));
  }
}
