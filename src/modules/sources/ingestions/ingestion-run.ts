import { randomUUID } from 'node:crypto';
import { type Database, type Sql, type Transaction, sql } from '../../../common/database/index.js';
import { Periodic } from '../../../common/periodic.js';
import { timeAfter } from '../source-rows.js';
import { type IngestionResult, INGESTION_COLUMNS, endIngestions } from './ingestion-rows.js';
import type { Ingestion, Step } from './ingestion.js';

/** Progress is written with each renewal of the lease. */
const RENEW_EVERY_MS = 500;

/** The ingestion was cancelled, or another worker has it now. */
export class LeaseLost extends Error {}

/**
 * One worker's lease on an ingestion. Each write checks the lease, so a stale worker changes
 * nothing.
 */
export class IngestionRun {
  /** Aborts when the lease is lost or the process stops. */
  readonly signal: AbortSignal;
  private readonly lost = new AbortController();
  private readonly renewals = new Periodic(IngestionRun.name, RENEW_EVERY_MS, () => this.renew());
  private readonly holdsLease: Sql;
  private progress = { done: 0, total: 0 };

  private constructor(
    private readonly db: Database,
    public ingestion: Ingestion,
    lease: string,
    private readonly leaseMs: number,
    stopping: AbortSignal,
  ) {
    this.signal = AbortSignal.any([this.lost.signal, stopping]);
    this.holdsLease = sql`id = ${ingestion.ingestionId} AND lease = ${lease}`;
    this.renewals.start();
  }

  /**
   * Takes the lease. Gives `busy` while another worker has it or an earlier sync of its source, and
   * `over` once it has ended.
   */
  static async claim(db: Database, ingestionId: string, leaseMs: number, stopping: AbortSignal) {
    const lease = randomUUID();
    const ingestion = await db.statement((tx) =>
      tx.maybe<Ingestion>(sql`
        UPDATE ingestions i SET status = 'running', lease = ${lease}, attempts = attempts + 1,
          lease_expires_at = ${timeAfter(sql`now()`, leaseMs)},
          step = coalesce(step, CASE WHEN source_id IS NULL THEN 'parsing' ELSE 'fetching' END)
        WHERE id = ${ingestionId} AND (
          (status = 'running' AND lease_expires_at <= now()) OR (status = 'queued' AND NOT EXISTS (
            SELECT FROM ingestions WHERE source_id = i.source_id AND status = 'running')))
        RETURNING ${INGESTION_COLUMNS}`),
    );
    if (ingestion) return new IngestionRun(db, ingestion, lease, leaseMs, stopping);
    const isUnfinished = await db.maybe(
      sql`SELECT FROM ingestions WHERE id = ${ingestionId} AND status IN ('queued', 'running')`,
    );
    return isUnfinished ? 'busy' : 'over';
  }

  reportProgress(done: number, total: number): void {
    this.progress = { done, total };
  }

  /** A transaction that commits only under the lease. */
  write<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    this.signal.throwIfAborted();
    return this.db.transaction(async (tx) => {
      await this.lockUnderLease(tx);
      return work(tx);
    });
  }

  /** Changes the ingestion's row, and locks it. */
  async update(tx: Transaction, assignments: Sql): Promise<void> {
    const { done, total } = this.progress;
    const ingestion = await tx.maybe<Ingestion>(sql`
      UPDATE ingestions SET ${assignments}, done = ${done}, total = ${total}
      WHERE ${this.holdsLease} RETURNING ${INGESTION_COLUMNS}`);
    if (!ingestion) throw new LeaseLost();
    this.ingestion = ingestion;
  }

  enterStep(step: Step): Promise<void> {
    return this.db.statement((tx) => this.update(tx, sql`step = ${step}`));
  }

  async end(tx: Transaction, result: IngestionResult): Promise<void> {
    if ((await endIngestions(tx, this.holdsLease, result)) === 0) throw new LeaseLost();
  }

  /**
   * Gives up the lease, so that the next worker starts at once. A shutdown is not `counted` as an
   * attempt.
   */
  async release({ counted }: { counted: boolean }): Promise<void> {
    await this.close();
    await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE ingestions SET lease_expires_at = now(), attempts = greatest(attempts - ${counted ? 0 : 1}, 0)
        WHERE ${this.holdsLease}`),
    );
  }

  close(): Promise<void> {
    return this.renewals.stop();
  }

  /** Locks the ingestion's row, or throws if the lease is lost. The assignment changes nothing. */
  private lockUnderLease(tx: Transaction): Promise<void> {
    return this.update(tx, sql`step = step`);
  }

  private async renew(): Promise<void> {
    const { done, total } = this.progress;
    const renewed = await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE ingestions SET lease_expires_at = ${timeAfter(sql`now()`, this.leaseMs)},
          done = ${done}, total = ${total}
        WHERE ${this.holdsLease}`),
    );
    if (renewed === 0) this.lost.abort(new LeaseLost());
  }
}
