import { Database, sql } from '../../../common/database/index.js';
import { within } from '../../../common/deadline.js';
import { ProcessRole } from '../../../common/process-role.js';
import { PRODUCT_VERSION } from '../../../common/product.js';
import { RedisConnections } from '../../../common/redis/redis-connections.js';
import { QueueWorkers } from '../../outbox/index.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';

const POSTGRES_REPLY_MS = 2000;

/** This process's own health, which it reports when nothing else can be read. */
@GaugeSource()
export class ProcessGauges implements Gauges {
  constructor(
    private readonly role: ProcessRole,
    private readonly db: Database,
    private readonly redis: RedisConnections,
    private readonly workers: QueueWorkers,
  ) {}

  async read(): Promise<Reading[]> {
    const postgres = await within(POSTGRES_REPLY_MS, this.db.run(sql`SELECT`)).then(
      () => true,
      () => false,
    );
    const checks = {
      postgres,
      redis: this.redis.isUp,
      ...(this.role.works && { consuming: this.workers.areConsuming }),
    };
    return [
      reading('build_info', 'Always 1.', 1, { version: PRODUCT_VERSION, role: this.role.name }),
      ...Object.entries(checks).map(([check, passes]) =>
        reading('health', 'Whether this process passes the check.', passes, { check }),
      ),
    ];
  }
}
