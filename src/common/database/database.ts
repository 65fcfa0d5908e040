import type { PoolClient } from 'pg';
import type { DataSource, EntityManager, QueryRunner } from 'typeorm';
import type { DatabaseSettings } from './database.settings.js';
import { isReadOnly } from './outage.js';
import { isPooled, poolOf } from './pool.js';
import { Queryable } from './queryable.js';
import { SharedReads } from './shared-reads.js';

/**
 * READ COMMITTED is explicit because, whatever the server's default, a statement that follows a
 * lock must see what the last holder committed. The timeout makes a frozen process lose its
 * connection and its locks. It is set for the transaction, since a pooler shares the session.
 */
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '15s'`;

/** What a function that writes takes as its first argument. Only `Database` makes one. */
export class Transaction extends Queryable {
  constructor(
    client: PoolClient,
    orm: EntityManager,
    prepare: boolean,
    private readonly onCommit: (() => void)[],
    private readonly finalSteps: Set<() => Promise<void>>,
  ) {
    super(client, orm, prepare);
  }

  /** For wake-ups that may be lost: a crash straight after the commit skips them. */
  afterCommit(callback: () => void): void {
    this.onCommit.push(callback);
  }

  /**
   * Runs `step` once after the commit, when the connection is back in the pool. The caller waits
   * for it.
   */
  beforeReturning(step: () => Promise<void>): void {
    this.finalSteps.add(step);
  }
}

/** The connection pool. It runs reads directly, and gives writers a `Transaction`. */
export class Database extends Queryable {
  /** Merges identical concurrent reads, such as the lookup of one key by many requests. */
  readonly shared: Queryable;

  static async over(source: DataSource, settings: DatabaseSettings): Promise<Database> {
    return new Database(source, settings.prepare ?? !(await isPooled(poolOf(source))));
  }

  constructor(
    private readonly source: DataSource,
    prepare: boolean,
  ) {
    super(poolOf(source), source.manager, prepare);
    this.shared = new SharedReads(poolOf(source), source.manager, prepare);
  }

  /** `work` must use only `tx`: taking a second connection can deadlock a small pool. */
  transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.withConnection('BEGIN', work);
  }

  /**
   * Runs `work` in autocommit mode, which saves two round trips. Its writes must be a single
   * statement.
   */
  statement<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.withConnection('AUTOCOMMIT', work);
  }

  private async withConnection<T>(
    mode: 'BEGIN' | 'AUTOCOMMIT',
    work: (tx: Transaction) => Promise<T>,
  ): Promise<T> {
    const runner = this.source.createQueryRunner();
    const onCommit: (() => void)[] = [];
    const finalSteps = new Set<() => Promise<void>>();
    let client: PoolClient | undefined;
    let result: T;
    try {
      client = (await runner.connect()) as PoolClient;
      const tx = new Transaction(client, runner.manager, this.prepare, onCommit, finalSteps);
      if (mode === 'BEGIN') await begin(runner);
      result = await work(tx);
      if (mode === 'BEGIN') await runner.commitTransaction();
      for (const callback of onCommit) callback();
    } catch (error) {
      // A lost connection fails the rollback too, and the first error is the one that explains it.
      if (runner.isTransactionActive) await runner.rollbackTransaction().catch(() => undefined);
      // The pool drops a connection that has ended, and a new one finds the new primary.
      if (isReadOnly(error)) await client?.end();
      throw error;
    } finally {
      await runner.release();
    }
    for (const step of finalSteps) await step();
    return result;
  }
}

async function begin(runner: QueryRunner): Promise<void> {
  // As `startTransaction` does, so that `save` joins this transaction and does not commit it.
  Object.assign(runner, { isTransactionActive: true, transactionDepth: 1 });
  await runner.query(BEGIN);
}
