import { type Queryable, sql } from '../../../common/database/index.js';
import { UNFINISHED_TASKS } from '../../tasks/index.js';
import type { BacklogView } from '../api/slo-report.views.js';

/** Live tasks that have not ended. It reads only the partial index's few rows. */
export function readBacklog(from: Queryable): Promise<BacklogView> {
  return from.one(sql`
    SELECT count(*) FILTER (WHERE status = 'queued') AS queued,
           count(*) FILTER (WHERE status IN ('running', 'cancelling')) AS running,
           count(*) FILTER (WHERE status = 'needs_human') AS needs_human,
           coalesce(date_part('epoch', clock_timestamp() - min(moved_at) FILTER (WHERE status = 'queued')), 0)
             AS oldest_queued_seconds
    FROM ${UNFINISHED_TASKS} task WHERE purpose = 'live'`);
}
