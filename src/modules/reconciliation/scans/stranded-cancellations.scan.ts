import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { AbandonedRuns } from '../abandoned-runs.js';

/** A task left `cancelling` by a run that died: cancelled, unless an effect is unknown. */
@ScheduledScan()
export class StrandedCancellationsScan implements Scan {
  readonly name = 'stranded-cancellations';
  readonly everyMs: number;

  constructor(private readonly runs: AbandonedRuns) {
    this.everyMs = runs.everyMs;
  }

  pass(): Promise<Finding[]> {
    return this.runs.recover('cancelling');
  }
}
