import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { within } from '../../../common/deadline.js';
import { ProcessRole } from '../../../common/process-role.js';
import { RedisConnections } from '../../../common/redis/redis-connections.js';
import { QueueWorkers } from '../../outbox/index.js';

const POSTGRES_REPLY_MS = 2000;

/** Checks this process's connections to Postgres and Redis, and that a worker is consuming. */
@Injectable()
export class ProcessHealth {
  constructor(
    private readonly role: ProcessRole,
    private readonly db: Database,
    private readonly redis: RedisConnections,
    private readonly workers: QueueWorkers,
  ) {}

  async checks(): Promise<{ postgres: boolean; redis: boolean; consuming?: boolean }> {
    const postgres = await within(POSTGRES_REPLY_MS, this.db.run(sql`SELECT`)).then(
      () => true,
      () => false,
    );
    return {
      postgres,
      redis: this.redis.isUp,
      ...(this.role.works && { consuming: this.workers.areConsuming }),
    };
  }
}
