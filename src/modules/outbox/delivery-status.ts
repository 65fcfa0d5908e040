import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Batcher } from '../../common/batcher.js';
import { Database, sql } from '../../common/database/index.js';

export const STATUS_LINGER_MS = 100;

interface StatusUpdate {
  id: string;
  handled: boolean;
}

/**
 * Marks outbox rows as published or handled. The updates are batched and may be lost, which only
 * causes a repeated delivery.
 */
@Injectable()
export class DeliveryStatus implements BeforeApplicationShutdown {
  private readonly updates = new Batcher<StatusUpdate>((updates) => this.write(updates), {
    maxSize: 2000,
    lingerMs: STATUS_LINGER_MS,
  });

  constructor(private readonly db: Database) {}

  published(id: string): Promise<void> {
    return this.updates.add({ id, handled: false }).catch(() => undefined);
  }

  handled(id: string): Promise<void> {
    return this.updates.add({ id, handled: true }).catch(() => undefined);
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.updates.idle();
  }

  private write(updates: StatusUpdate[]): Promise<number> {
    const ids = updates.map(({ id }) => id);
    const handled = updates.filter((update) => update.handled).map(({ id }) => id);
    // Rows are locked in id order, or an API process and a worker could deadlock over them.
    return this.db.statement((tx) =>
      tx.run(sql`
        UPDATE outbox
        SET published_at = coalesce(published_at, now()),
            handled_at = CASE WHEN id = ANY(${handled}) THEN now() END
        WHERE id IN (SELECT id FROM outbox WHERE id = ANY(${ids}) AND handled_at IS NULL ORDER BY id FOR UPDATE)`),
    );
  }
}
