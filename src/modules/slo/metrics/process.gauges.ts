import { ProcessRole } from '../../../common/process-role.js';
import { PRODUCT_VERSION } from '../../../common/product.js';
import { TaskWatch } from '../../tasks/index.js';
import { type Gauges, GaugeSource, type Reading, reading } from './gauge-source.js';
import { ProcessHealth } from './process-health.js';

/** Reports this process's own state, even when Postgres and Redis are down. */
@GaugeSource()
export class ProcessGauges implements Gauges {
  constructor(
    private readonly role: ProcessRole,
    private readonly health: ProcessHealth,
    private readonly watch: TaskWatch,
  ) {}

  async read(): Promise<Reading[]> {
    return [
      reading('build_info', 'Always 1.', 1, { version: PRODUCT_VERSION, role: this.role.name }),
      reading(
        'followed_tasks',
        'Tasks that a stream, a wait or a run of this process follows.',
        this.watch.watchedTasks,
      ),
      ...Object.entries(await this.health.checks()).map(([check, passes]) =>
        reading('health', 'Whether this process passes the check.', passes, { check }),
      ),
    ];
  }
}
