import type { QueryArrayResult } from 'pg';
import type { Sql } from 'sql-template-tag';
import { memoize } from '../memoize.js';
import { Queryable } from './queryable.js';
import { batched } from './batched.js';

type Result = QueryArrayResult<unknown[]>;

/**
 * Merges identical reads that are waiting at the same time into one query. Results are never stale,
 * because the query is sent after the last request for it. Callers must not mutate the shared rows.
 */
export class SharedReads extends Queryable {
  private readonly readerOf = memoize(() =>
    batched((statements: readonly Sql[]) => this.sendDistinct(statements)),
  );

  protected override send(statement: Sql): Promise<Result> {
    return this.readerOf(statement.text)(statement);
  }

  private sendDistinct(statements: readonly Sql[]): Promise<Result[]> {
    const sent = new Map<string, Promise<Result>>();
    return Promise.all(
      statements.map((statement) => {
        const key = JSON.stringify(statement.values);
        const result = sent.get(key) ?? super.send(statement);
        sent.set(key, result);
        return result;
      }),
    );
  }
}
