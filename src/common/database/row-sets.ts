import sql, { raw, type Sql } from 'sql-template-tag';
import { snakeCase } from 'typeorm/util/StringUtils.js';
import { memoize } from './memoize.js';

const columnOf = memoize(snakeCase);

/**
 * `rows` as a relation with the columns of `table`, in one parameter, so that one prepared
 * statement serves any number of them. Keys are the columns in camel case. The rest are null.
 */
export function rowsLike(table: string, rows: readonly object[]): Sql {
  const records = rows.map((row) => {
    const record: Record<string, unknown> = {};
    for (const [key, value] of Object.entries(row) as [string, unknown][])
      record[columnOf(key)] = Buffer.isBuffer(value) ? `\\x${value.toString('hex')}` : value;
    return record;
  });
  return sql`json_populate_recordset(NULL::${raw(table)}, ${JSON.stringify(records)})`;
}

/** The columns that the first of `rows` has, as a list. */
export function columnsOf(rows: readonly object[], alias?: string): Sql {
  const columns = Object.keys(rows[0] ?? {}).map(columnOf);
  return raw(columns.map((column) => (alias ? `${alias}.${column}` : column)).join(', '));
}

/** An `INSERT` of one or more rows. Clauses that follow it know each row as `given`. */
export function insertInto(table: string, rows: readonly object[]): Sql {
  const columns = columnsOf(rows);
  return sql`INSERT INTO ${raw(table)} (${columns}) SELECT ${columns} FROM ${rowsLike(table, rows)} given`;
}
