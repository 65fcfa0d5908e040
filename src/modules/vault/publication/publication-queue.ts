import { randomUUID } from 'node:crypto';
import { Logger } from '@nestjs/common';
import { Batcher } from '../../../common/batcher.js';
import { Database, sql } from '../../../common/database/index.js';
import { type Consumer, OutboxConsumer } from '../../outbox/index.js';
import type { Vault } from '../format/vault.js';
import { VaultConnection } from '../vault-connection.js';
import { VaultFault } from '../vault-errors.js';
import { IS_STAGED } from './backlog.js';
import { Publisher, type StagedReport } from './publisher.js';
import { REPORT_STAGED } from './vault-staging.js';

const BATCH_SIZE = 256;

/**
 * Publishes all staged reports, a batch at a time. During an outage the backlog waits in Postgres,
 * and not in Redis.
 */
@OutboxConsumer()
export class PublicationQueue implements Consumer {
  readonly topic = REPORT_STAGED;
  private readonly logger = new Logger(PublicationQueue.name);
  private readonly processId = randomUUID();
  private readonly requests = new Batcher<null>(() => this.drain(), { maxSize: Infinity });
  private isDelayed = false;

  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly publisher: Publisher,
  ) {}

  /** Calls that arrive during one pass share the next pass. */
  consume(): Promise<void> {
    return this.requests.add(null);
  }

  /** Publishes until staging is empty. An outage is logged once, and not for each batch. */
  private async drain(): Promise<void> {
    try {
      await this.publishAll(await this.connection.openVerified());
      if (this.isDelayed) this.logger.log({ msg: 'Archiving has resumed' });
      this.isDelayed = false;
    } catch (error) {
      if (!(error instanceof VaultFault)) throw error;
      if (!this.isDelayed) this.logger.warn({ msg: 'Archiving is delayed', error });
      this.isDelayed = true;
      await this.db.statement((tx) =>
        tx.run(sql`
          UPDATE vault_binding SET publisher_fault = ${error.message}, publisher_fault_at = now()`),
      );
    }
  }

  /** A failure in one project does not delay the others. */
  private async publishAll(vault: Vault): Promise<void> {
    const faults = new Map<string, unknown>();
    for (let after: string | undefined = ''; after !== undefined;) {
      const staged = await this.claimBatch(after, [...faults.keys()]);
      await Promise.all(
        [...new Set(staged.map(({ projectId }) => projectId))].map(async (id) => {
          const inProject = staged.filter(({ projectId }) => projectId === id);
          await this.publisher
            .publish(vault, id, inProject)
            .catch((e: unknown) => faults.set(id, e));
        }),
      );
      after = staged[BATCH_SIZE - 1]?.taskId;
    }
    if (faults.size > 0) throw [...faults.values()][0];
  }

  /**
   * Takes the publisher's lease and reads the next batch. It gets none while another process has
   * the lease, which only saves work: two publishers at once are safe.
   */
  private claimBatch(after: string, exceptProjects: string[]): Promise<StagedReport[]> {
    return this.db.statement((tx) =>
      tx.rows<StagedReport>(sql`
        WITH turn AS (
          UPDATE vault_binding
          SET publisher = ${this.processId}, publishing_until = now() + interval '2 seconds'
          WHERE publisher = ${this.processId} OR publishing_until < now()
          RETURNING publisher
        )
        SELECT task_id, project_id, sha256, provenance, staged_report FROM vault_receipts
        WHERE ${IS_STAGED} AND task_id > ${after} AND project_id <> ALL(${exceptProjects})
          AND EXISTS (SELECT FROM turn)
        ORDER BY status, task_id LIMIT ${BATCH_SIZE}`),
    );
  }
}
