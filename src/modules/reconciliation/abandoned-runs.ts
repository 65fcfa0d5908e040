import { Injectable } from '@nestjs/common';
import type { Finding } from '../../common/scan.js';
import { WorkSettings } from '../../common/work.settings.js';
import { RunRecovery } from '../runner/index.js';
import { type Task, TaskLeases } from '../tasks/index.js';

const BATCH = 500;

/** Runs whose lease has expired, for the scans that each deal with one kind of them. */
@Injectable()
export class AbandonedRuns {
  /** Often enough that an expired lease is found and dealt with within one more. */
  readonly everyMs: number;

  constructor(
    private readonly leases: TaskLeases,
    private readonly recovery: RunRecovery,
    { leaseMs }: WorkSettings,
  ) {
    this.everyMs = Math.min(leaseMs / 3, 2000);
  }

  /** A task that cannot be recovered is escalated, and does not hold up the others. */
  async recover(
    status: 'running' | 'cancelling',
    wanted?: (task: Task) => Promise<boolean>,
  ): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const task of await this.leases.expired(status, BATCH)) {
      if (wanted && !(await wanted(task))) continue;
      const lost = `The lease of ${task.runId ?? 'its run'} expired`;
      try {
        const moved = await this.recovery.afterExpiry(task);
        if (moved)
          findings.push({
            subject: task.id,
            outcome: 'repaired',
            detail: `${lost}. The task is now ${moved.status}.`,
          });
      } catch (error) {
        const cause = error instanceof Error ? error.constructor.name : 'an error';
        findings.push({
          subject: task.id,
          outcome: 'escalated',
          detail: `${lost}, and recovering the task met ${cause}. It will be tried again.`,
        });
      }
    }
    return findings;
  }
}
