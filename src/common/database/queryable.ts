import pg, { type Pool, type PoolClient, type QueryArrayResult } from 'pg';
import type { Sql } from 'sql-template-tag';
import type { EntityManager } from 'typeorm';
import { memoize } from '../memoize.js';
import { statementName } from './statement-names.js';

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

const camelCase = memoize((column) =>
  column.replace(/_(.)/g, (_, first: string) => first.toUpperCase()),
);

/**
 * Runs SQL. Each distinct text is prepared once per connection, so pass lists as one array
 * parameter, not as a growing run of placeholders. Columns come back in camel case and `bigint`
 * as a number. `pg` sends an array as a Postgres array: stringify one that is meant as JSON.
 */
export class Queryable {
  constructor(
    private readonly connection: Pool | PoolClient,
    readonly orm: EntityManager,
    protected readonly prepare: boolean,
  ) {}

  async rows<Row>(statement: Sql): Promise<Row[]> {
    const { fields, rows } = await this.send(statement);
    const names = fields.map(({ name }) => camelCase(name));
    return rows.map((values) => {
      const row: Record<string, unknown> = {};
      names.forEach((name, column) => (row[name] = values[column]));
      return row as Row;
    });
  }

  async maybe<Row>(statement: Sql): Promise<Row | undefined> {
    return (await this.rows<Row>(statement))[0];
  }

  async one<Row>(statement: Sql): Promise<Row> {
    const row = await this.maybe<Row>(statement);
    if (row === undefined) throw new Error('A statement that always returns a row returned none.');
    return row;
  }

  /** Resolves to the number of rows affected. */
  async run(statement: Sql): Promise<number> {
    return (await this.send(statement)).rowCount ?? 0;
  }

  protected send({ text, values }: Sql): Promise<QueryArrayResult<unknown[]>> {
    const name = this.prepare ? statementName(text) : undefined;
    return this.connection.query<unknown[]>({ name, text, values, types, rowMode: 'array' });
  }
}
