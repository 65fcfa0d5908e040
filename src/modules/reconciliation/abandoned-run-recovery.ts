import { Injectable } from '@nestjs/common';
import type { Finding } from '../../common/scan.js';
import { WorkSettings } from '../../common/work.settings.js';
import { ArtifactStore } from '../artifacts/index.js';
import { RunRecovery } from '../runner/index.js';
import { type Task, TaskLeases } from '../tasks/index.js';

const BATCH_SIZE = 500;

/** Recovers runs whose lease has expired. Three scans share it, each for one kind of run. */
@Injectable()
export class AbandonedRunRecovery {
  /**
   * The period of those scans, short enough that an expired lease is handled within one more lease.
   */
  readonly everyMs: number;

  constructor(
    private readonly leases: TaskLeases,
    private readonly recovery: RunRecovery,
    private readonly artifacts: ArtifactStore,
    { leaseMs }: WorkSettings,
  ) {
    this.everyMs = Math.min(leaseMs / 3, 2000);
  }

  /**
   * Recovers the expired runs of tasks in `status`. If `reported` is given, it selects the runs
   * that did, or did not, write their report.
   */
  async recover(
    status: 'running' | 'cancelling',
    { reported }: { reported?: boolean } = {},
  ): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const task of await this.leases.expired(status, BATCH_SIZE)) {
      if (reported !== undefined && reported !== (await this.hasReport(task))) continue;
      const finding = await this.recoverOne(task);
      if (finding) findings.push(finding);
    }
    return findings;
  }

  private async hasReport({ runId }: Task): Promise<boolean> {
    return runId !== null && Boolean(await this.artifacts.ofRun(runId));
  }

  /** A task that cannot be recovered is escalated, and does not hold up the others. */
  private async recoverOne(task: Task): Promise<Finding | undefined> {
    const lost = `The lease of ${task.runId ?? 'its run'} expired`;
    try {
      const moved = await this.recovery.afterExpiry(task);
      if (!moved) return undefined;
      const detail = `${lost}. The task is now ${moved.status}.`;
      return { resource: task.id, outcome: 'repaired', detail };
    } catch (error) {
      const cause = error instanceof Error ? error.constructor.name : 'an error';
      const detail = `${lost}, and recovering the task met ${cause}. It will be tried again.`;
      return { resource: task.id, outcome: 'escalated', detail };
    }
  }
}
