import type { QueryArrayResult } from 'pg';
import type { Sql } from 'sql-template-tag';
import { memoize } from './memoize.js';
import { Queryable } from './queryable.js';
import { batched } from './batched.js';

type Result = QueryArrayResult<unknown[]>;

/**
 * Equal reads that are waiting at the same time share one trip. This is no cache: the statement
 * is sent after the last of them was asked for. Callers must not change what it gives.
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
