import {
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { Database } from '../../common/database/index.js';
import { Periodic } from '../../common/periodic.js';
import { WorkSettings } from '../../common/work.settings.js';
import { TaskLeases, TaskWatch } from '../tasks/index.js';
import type { Run } from './run.js';

const BEATS_PER_LEASE = 4;

/** Renews the leases of all this worker's runs at once, and stops a run that should not go on. */
@Injectable()
export class Heartbeats implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly runs = new Set<Run>();
  private readonly beats: Periodic;

  constructor(
    private readonly db: Database,
    private readonly leases: TaskLeases,
    private readonly watch: TaskWatch,
    { leaseMs }: WorkSettings,
  ) {
    this.beats = new Periodic(Heartbeats.name, leaseMs / BEATS_PER_LEASE, () => this.beat());
  }

  /** Renews the run's lease until the returned function is called. */
  keepAlive(run: Run): () => void {
    this.runs.add(run);
    const unwatch = this.watch.watch(run.task, ({ status }) => {
      if (status === 'cancelling') run.interrupt('RUN_SUPERSEDED');
    });
    return () => {
      this.runs.delete(run);
      unwatch();
    };
  }

  onApplicationBootstrap(): void {
    this.beats.start();
  }

  onApplicationShutdown(): void {
    void this.beats.stop();
  }

  private async beat(): Promise<void> {
    const runs = [...this.runs];
    if (runs.length === 0) return;
    const held = await this.db.statement((tx) =>
      this.leases.renew(
        tx,
        runs.map(({ task }) => task),
      ),
    );
    const running = new Set(
      held.filter(({ status }) => status === 'running').map(({ runId }) => runId),
    );
    for (const run of runs) if (!running.has(run.task.runId)) run.interrupt('RUN_SUPERSEDED');
  }
}
