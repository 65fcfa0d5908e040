import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql } from '../../common/database/index.js';
import { faultPoint } from '../../common/fault-points.js';
import { idBoundary } from '../../common/ids.js';
import { Broker, type Envelope, type JobState } from './broker.js';
import { STATUS_LINGER_MS } from './delivery-status.js';
import { Relay } from './relay.js';

const BATCH = 1000;
const PRUNE_BATCH = 20_000;
/** A message that keeps failing is retried this often, in case the cause has been fixed. */
const REVIVE_AFTER = sql`interval '5 minutes'`;

/**
 * The operations with which the reconciliation scans repair and prune the outbox, the inbox and the
 * queues.
 */
@Injectable()
export class OutboxMaintenance {
  constructor(
    private readonly db: Database,
    private readonly broker: Broker,
    private readonly relay: Relay,
  ) {}

  /** Messages that have been due for `ms` and never reached the broker, a batch at a time. */
  unpublishedFor(ms: number): AsyncGenerator<Envelope[]> {
    return this.unhandled(
      sql`published_at IS NULL AND available_at < now() - ${ms} * interval '1 ms'`,
    );
  }

  /** Messages published `ms` ago or more that the broker will never deliver, though none handled them. */
  async *lostFor(ms: number): AsyncGenerator<(Envelope & { state: JobState })[]> {
    const overdue = sql`
      published_at < now() - ${ms} * interval '1 ms' AND (revived_at IS NULL OR revived_at < now() - ${REVIVE_AFTER})`;
    for await (const batch of this.unhandled(overdue)) {
      const states = await this.broker.statesOf(batch);
      const gone = batch
        .map((message, index) => ({ ...message, state: states[index] ?? 'pending' }))
        .filter(({ state }) => state !== 'pending');
      const lost = await this.stillUnhandled(gone);
      if (lost.length > 0) yield lost;
    }
  }

  publish(envelopes: Envelope[]): Promise<void> {
    return this.relay.publish(envelopes);
  }

  /** A job that BullMQ still holds must go first, or adding its id again is ignored. */
  async deliverAgain(lost: (Envelope & { state: JobState })[]): Promise<void> {
    await Promise.all(
      lost.filter(({ state }) => state !== 'missing').map((message) => this.broker.remove(message)),
    );
    await this.relay.publish(lost.map(({ state, ...message }) => message));
    const failed = lost.filter(({ state }) => state === 'failed').map(({ id }) => id);
    if (failed.length === 0) return;
    await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE outbox SET revived_at = now()
        WHERE id IN (SELECT id FROM outbox WHERE id = ANY(${failed}) FOR UPDATE SKIP LOCKED)`),
    );
  }

  /** An inbox row goes with its message, after which nothing can deliver that message again. */
  async prune(olderThanMs: number): Promise<{ outbox: number; inbox: number; queues: number }> {
    const rows = await this.db.statement((tx) =>
      tx.one<{ outbox: number; inbox: number }>(sql`
        WITH sent AS (
          DELETE FROM outbox WHERE id IN (
            SELECT id FROM outbox
            WHERE id < ${idBoundary('msg', Date.now() - olderThanMs)} AND handled_at IS NOT NULL
            ORDER BY id LIMIT ${PRUNE_BATCH} FOR UPDATE SKIP LOCKED)
          RETURNING id),
        received AS (DELETE FROM inbox WHERE message_id = ANY(ARRAY(SELECT id FROM sent)) RETURNING 1)
        SELECT (SELECT count(*) FROM sent) AS outbox, (SELECT count(*) FROM received) AS inbox`),
    );
    return { ...rows, queues: await this.broker.dropFinished(olderThanMs, BATCH) };
  }

  /**
   * A job leaves the queue just before its row is marked as handled, so this waits and checks
   * again.
   */
  private async stillUnhandled<Gone extends Envelope>(gone: Gone[]): Promise<Gone[]> {
    if (gone.length === 0) return [];
    await faultPoint('outbox.before-recheck');
    await sleep(3 * STATUS_LINGER_MS);
    const rows = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM outbox WHERE id = ANY(${gone.map(({ id }) => id)}) AND handled_at IS NULL`);
    const unhandled = new Set(rows.map(({ id }) => id));
    return gone.filter(({ id }) => unhandled.has(id));
  }

  /** Walks the index of unhandled messages, so the cost follows the backlog and not the history. */
  private async *unhandled(condition: Sql): AsyncGenerator<Envelope[]> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const batch: Envelope[] = await this.db.rows<Envelope>(sql`
        SELECT id, topic, queue, payload, payload_sha256, traceparent, priority,
          greatest(0, extract(epoch FROM available_at - now()) * 1000)::float8 AS delay_ms
        FROM outbox WHERE handled_at IS NULL AND id > ${after} AND ${condition}
        ORDER BY id LIMIT ${BATCH}`);
      if (batch.length > 0) yield batch;
      after = batch[BATCH - 1]?.id;
    }
  }
}
