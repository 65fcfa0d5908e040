import { sql } from '../../../common/database/index.js';
import { isLiveTask } from '../../tasks/index.js';

/** A subquery of the calls of live tasks that are past their deadline with no known outcome. */
export const OVERDUE_EFFECTS = sql`(
  SELECT deadline_at FROM effects
  WHERE status = 'unknown' AND deadline_at < now() AND ${isLiveTask(sql`effects.task_id`)})`;
