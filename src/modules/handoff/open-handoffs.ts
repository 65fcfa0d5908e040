import { sql } from '../../common/database/index.js';
import { UNFINISHED_TASKS } from '../tasks/index.js';

/** A subquery of the handoffs of live tasks that wait for a decision. It reads only partial indexes. */
export const OPEN_HANDOFFS = sql`(
  SELECT created_at, expires_at FROM handoffs WHERE live AND status = 'open'
    AND task_id = ANY(ARRAY(SELECT id FROM ${UNFINISHED_TASKS} task WHERE status = 'needs_human')))`;
