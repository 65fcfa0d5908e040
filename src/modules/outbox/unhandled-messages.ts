import { sql } from '../../common/database/index.js';

/** A subquery of the messages that their consumers have yet to finish. A partial index finds them. */
export const UNHANDLED_MESSAGES = sql`(
  SELECT topic, queue, payload, available_at, published_at FROM outbox WHERE handled_at IS NULL)`;
