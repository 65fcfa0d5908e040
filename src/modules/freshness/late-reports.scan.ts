import { Database, sql } from '../../common/database/index.js';
import { type Finding, type Scan, ScheduledScan } from '../../common/scan.js';
import { StaleMarks } from './stale-marks.js';

const BATCH = 2000;

/** Reviews the reports of tasks that were still under way when a newer corpus version went live. */
@ScheduledScan()
export class LateReportsScan implements Scan {
  readonly name = 'late-reports';
  readonly everyMs = 5000;

  constructor(
    private readonly db: Database,
    private readonly marks: StaleMarks,
  ) {}

  async pass(): Promise<Finding[]> {
    const ended = await this.db.rows<{ projectId: string; taskIds: string[] }>(sql`
      SELECT project_id, array_agg(id) AS task_ids FROM (
        SELECT project_id, id FROM overtaken_tasks JOIN tasks ON id = task_id
        WHERE terminal_code IS NOT NULL LIMIT ${BATCH}) ended
      GROUP BY project_id`);
    for (const { projectId, taskIds } of ended) {
      await this.marks.review(projectId, taskIds);
      await this.db.transaction((tx) =>
        tx.run(sql`DELETE FROM overtaken_tasks WHERE task_id = ANY(${taskIds})`),
      );
    }
    return [];
  }
}
