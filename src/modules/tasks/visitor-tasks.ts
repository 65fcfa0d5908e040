import { sql } from '../../common/database/index.js';

/** A condition on a row of `tasks`. Such a task never enters the vault, and is deleted in time. */
export const askedByVisitor = sql`(caller->>'widgetId' IS NOT NULL)`;
