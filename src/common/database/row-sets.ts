import sql, { join, raw, type Sql } from 'sql-template-tag';
import { snakeCase } from 'typeorm/util/StringUtils.js';
import { memoize } from '../memoize.js';

type Row = Record<string, unknown>;

const columnOf = memoize(snakeCase);

/**
 * `rows` as a relation with the columns of `table`, in one parameter, so that one prepared
 * statement serves any number of them. Keys are the columns in camel case. The rest are null.
 */
export function rowsLike(table: string, rows: readonly object[]): Sql {
  const records = (rows as Row[]).map((row) => {
    const record: Row = {};
    for (const key in row) if (!Buffer.isBuffer(row[key])) record[columnOf(key)] = row[key];
    return record;
  });
  return sql`json_populate_recordset(NULL::${raw(table)}, ${JSON.stringify(records)})`;
}

/** The columns that the first of `rows` has, as a list. */
export function columnsOf(rows: readonly object[], alias?: string): Sql {
  const columns = Object.keys(rows[0] ?? {}).map(columnOf);
  return raw(columns.map((column) => (alias ? `${alias}.${column}` : column)).join(', '));
}

/**
 * An `INSERT` of one or more rows, which may hold bytes. Later clauses can refer to a row as
 * `given`.
 */
export function insertInto(table: string, rows: readonly object[]): Sql {
  const values = Object.keys(rows[0] ?? {}).map((key) => {
    const cells = (rows as Row[]).map((row) => row[key]);
    return cells.some((cell) => Buffer.isBuffer(cell))
      ? bytesColumn(cells as (Buffer | null)[])
      : raw(columnOf(key));
  });
  return sql`
    INSERT INTO ${raw(table)} (${columnsOf(rows)})
    SELECT ${join(values)} FROM ${rowsLike(table, rows)} WITH ORDINALITY given`;
}

/** Bytes travel end to end in one binary parameter. As hex in JSON they cost several times as much. */
function bytesColumn(cells: (Buffer | null)[]): Sql {
  const lengths = cells.map((cell) => cell?.length ?? null);
  let end = 1;
  const starts = lengths.map((length) => (end += length ?? 0) - (length ?? 0));
  const bytes = Buffer.concat(cells.filter((cell) => cell !== null));
  return sql`substr(${bytes}::bytea, (${starts}::int[])[ordinality], (${lengths}::int[])[ordinality])`;
}
