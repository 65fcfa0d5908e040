import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { AbandonedRunRecovery } from '../abandoned-run-recovery.js';

/**
 * Cancels tasks that a dead run left in `cancelling`. A task with an effect of unknown outcome goes
 * to a person instead.
 */
@ScheduledScan()
export class StrandedCancellationsScan implements Scan {
  readonly name = 'stranded-cancellations';
  readonly everyMs: number;

  constructor(private readonly runs: AbandonedRunRecovery) {
    this.everyMs = runs.everyMs;
  }

  pass(): Promise<Finding[]> {
    return this.runs.recover('cancelling');
  }
}
