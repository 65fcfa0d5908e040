import { Batcher } from '../../common/batcher.js';
import { Database, sql } from '../../common/database/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../outbox/index.js';
import { TASK_SETTLED } from '../tasks/index.js';
import { StaleMarks } from './stale-marks.js';

type TaskSettled = NonNullable<(typeof TASK_SETTLED)['payload']>;

/** A report that commits after a newer version went live was not there for that version's review. */
@OutboxConsumer()
export class ReviewLateReports implements Consumer<TaskSettled> {
  readonly topic = TASK_SETTLED;
  private readonly batcher = new Batcher<string>((taskIds) => this.review(taskIds), {
    maxSize: 500,
    lingerMs: 25,
  });

  constructor(
    private readonly db: Database,
    private readonly marks: StaleMarks,
  ) {}

  async consume({ payload: { taskId, status, purpose } }: Message<TaskSettled>): Promise<void> {
    if (status === 'completed' && purpose === 'live') await this.batcher.add(taskId);
  }

  private async review(taskIds: string[]): Promise<void> {
    const late = await this.db.rows<{ projectId: string; taskIds: string[] }>(sql`
      SELECT project_id, array_agg(id) AS task_ids FROM tasks
      WHERE id = ANY(${taskIds}) AND EXISTS (
        SELECT FROM jsonb_to_recordset(corpora) AS pinned (scope text, version text)
        LEFT JOIN corpus_scopes s ON (s.project_id, s.scope) = (tasks.project_id, pinned.scope)
        WHERE s.live_version IS DISTINCT FROM pinned.version)
      GROUP BY project_id`);
    for (const project of late) await this.marks.review(project.projectId, project.taskIds);
  }
}
