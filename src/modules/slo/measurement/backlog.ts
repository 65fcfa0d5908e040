import { type Queryable, sql } from '../../../common/database/index.js';
import { UNFINISHED_TASKS } from '../../tasks/index.js';
import type { BacklogView } from '../api/slo-report.views.js';

/** Counts the live tasks that have not ended. It reads only a small partial index. */
export function readBacklog(db: Queryable): Promise<BacklogView> {
  return db.one(sql`
    SELECT count(*) FILTER (WHERE status = 'queued') AS queued,
           count(*) FILTER (WHERE status IN ('running', 'cancelling')) AS running,
           count(*) FILTER (WHERE status = 'needs_human') AS needs_human,
           coalesce(date_part('epoch', clock_timestamp() - min(moved_at) FILTER (WHERE status = 'queued')), 0)
             AS oldest_queued_seconds
    FROM ${UNFINISHED_TASKS} task WHERE purpose = 'live'`);
}
