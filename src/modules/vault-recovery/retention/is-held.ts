import { sql } from '../../../common/database/index.js';
import { documentsQuotedBy } from '../../artifacts/index.js';
import { HOLDS_IN_FORCE } from '../../vault/index.js';

/**
 * Whether a legal hold covers the row `t` of `ENDED_TASKS`: the task itself, its project, or a
 * scope or document that its report quotes.
 */
export const IS_HELD = sql`EXISTS (
  SELECT FROM ${HOLDS_IN_FORCE} hold WHERE hold.project_id = t.project_id
    AND coalesce(hold.task_id = t.id, hold.scope IS NULL OR EXISTS (
      SELECT FROM ${documentsQuotedBy(sql`t.run_id`)} quoted
      WHERE quoted.scope = hold.scope
        AND quoted.document_id = coalesce(hold.document_id, quoted.document_id))))`;
