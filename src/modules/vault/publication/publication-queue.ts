import { randomUUID } from 'node:crypto';
import { Logger } from '@nestjs/common';
import { Batcher } from '../../../common/batcher.js';
import { Database, sql } from '../../../common/database/index.js';
import { type Consumer, OutboxConsumer } from '../../outbox/index.js';
import type { Vault } from '../format/vault.js';
import { VaultConnection } from '../vault-connection.js';
import { VaultFault } from '../vault-errors.js';
import { IS_STAGED } from './backlog.js';
import { Publisher, type Staged } from './publisher.js';
import { REPORT_STAGED } from './vault-staging.js';

const BATCH_SIZE = 256;

/** Empties staging, a batch at a time. In an outage the backlog waits there, and not in Redis. */
@OutboxConsumer()
export class PublicationQueue implements Consumer {
  readonly topic = REPORT_STAGED;
  private readonly logger = new Logger(PublicationQueue.name);
  private readonly process = randomUUID();
  private readonly requests = new Batcher<null>(() => this.drain(), { maxSize: Infinity });
  private isDelayed = false;

  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly publisher: Publisher,
  ) {}

  /** Calls that come during one pass share the next. */
  consume(): Promise<void> {
    return this.requests.add(null);
  }

  /** A delay is logged once, and not for each batch. */
  private async drain(): Promise<void> {
    try {
      await this.publishAll(await this.connection.confirmed());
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

  /** One project's fault holds up no other. */
  private async publishAll(vault: Vault): Promise<void> {
    const faults = new Map<string, unknown>();
    for (let after: string | undefined = ''; after !== undefined;) {
      const staged = await this.take(after, [...faults.keys()]);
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

  /** Nothing while it is another process's turn. Two publishers at once only waste work. */
  private take(after: string, exceptProjects: string[]): Promise<Staged[]> {
    return this.db.statement((tx) =>
      tx.rows<Staged>(sql`
        WITH turn AS (
          UPDATE vault_binding
          SET publisher = ${this.process}, publishing_until = now() + interval '2 seconds'
          WHERE publisher = ${this.process} OR publishing_until < now()
          RETURNING publisher
        )
        SELECT task_id, project_id, sha256, provenance, staged_report FROM vault_receipts
        WHERE ${IS_STAGED} AND task_id > ${after} AND project_id <> ALL(${exceptProjects})
          AND EXISTS (SELECT FROM turn)
        ORDER BY status, task_id LIMIT ${BATCH_SIZE}`),
    );
  }
}
