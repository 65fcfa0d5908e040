import { sql, type Transaction } from '../../../common/database/index.js';
import type { TaskVerdict } from './assess-task.js';

/**
 * Adds verdicts to their minutes' counts. Bad ones are also stored singly, so that a freeze can be
 * traced to its tasks.
 */
export async function countVerdicts(tx: Transaction, verdicts: TaskVerdict[]): Promise<void> {
  if (verdicts.length === 0) return;
  await tx.run(sql`
    WITH verdicts AS (
      SELECT *, to_timestamp(floor("decidedAt") / 1000) AS decided_at
      FROM json_to_recordset(${JSON.stringify(verdicts)}) AS verdict (
        "taskId" text, "projectId" text, "releaseId" text, sli text, "ruleVersion" integer,
        outcome text, reason text, "eventVersion" integer, "decidedAt" float8)),
    kept AS (
      INSERT INTO bad_tasks (task_id, sli, project_id, release_id, rule_version, reason, event_version, decided_at)
      SELECT "taskId", sli, "projectId", "releaseId", "ruleVersion", reason, "eventVersion", decided_at
      FROM verdicts WHERE outcome = 'bad')
    INSERT INTO sli_counts AS counted (minute, sli, rule_version, good, bad, excluded)
    SELECT date_trunc('minute', decided_at), sli, "ruleVersion",
           count(*) FILTER (WHERE outcome = 'good'), count(*) FILTER (WHERE outcome = 'bad'),
           count(*) FILTER (WHERE outcome = 'excluded')
    FROM verdicts GROUP BY 1, 2, 3
    ON CONFLICT (minute, sli, rule_version) DO UPDATE
    SET good = counted.good + excluded.good, bad = counted.bad + excluded.bad,
        excluded = counted.excluded + excluded.excluded`);
}
