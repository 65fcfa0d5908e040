import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { AbandonedRuns } from '../abandoned-runs.js';

/** A run that died before it wrote a report: its task is queued again, fails, or goes to a person. */
@ScheduledScan()
export class ExpiredLeasesScan implements Scan {
  readonly name = 'expired-leases';
  readonly everyMs: number;

  constructor(private readonly runs: AbandonedRuns) {
    this.everyMs = runs.everyMs;
  }

  pass(): Promise<Finding[]> {
    return this.runs.recover('running', { reported: false });
  }
}
