import { type Sql, sql } from '../../../common/database/index.js';

/** Whether the row `m` of `corpus_members` belongs to the version with that number. */
export function memberAt(number: Sql | number): Sql {
  return sql`(m.from_number <= ${number} AND (m.until_number IS NULL OR m.until_number > ${number}))`;
}
