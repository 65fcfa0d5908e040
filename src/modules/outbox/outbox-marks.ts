import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Batcher } from '../../common/batcher.js';
import { Database, sql } from '../../common/database/index.js';

export const MARK_LINGER_MS = 100;

interface Mark {
  id: string;
  handled: boolean;
}

/**
 * Records how far messages have come. Marks are gathered and written late, and may be lost:
 * a missing one costs only a repeated delivery.
 */
@Injectable()
export class OutboxMarks implements BeforeApplicationShutdown {
  private readonly marks = new Batcher<Mark>((marks) => this.write(marks), {
    maxSize: 2000,
    lingerMs: MARK_LINGER_MS,
  });

  constructor(private readonly db: Database) {}

  published(id: string): Promise<void> {
    return this.marks.add({ id, handled: false }).catch(() => undefined);
  }

  handled(id: string): Promise<void> {
    return this.marks.add({ id, handled: true }).catch(() => undefined);
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.marks.idle();
  }

  private write(marks: Mark[]): Promise<number> {
    const ids = marks.map(({ id }) => id);
    const handled = marks.filter((mark) => mark.handled).map(({ id }) => id);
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
