import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { AbandonedRunRecovery } from '../abandoned-run-recovery.js';

/**
 * Recovers runs that died before they wrote a report. The task is queued again, fails, or goes to a
 * person.
 */
@ScheduledScan()
export class ExpiredLeasesScan implements Scan {
  readonly name = 'expired-leases';
  readonly everyMs: number;

  constructor(private readonly runs: AbandonedRunRecovery) {
    this.everyMs = runs.everyMs;
  }

  pass(): Promise<Finding[]> {
    return this.runs.recover('running', { reported: false });
  }
}
