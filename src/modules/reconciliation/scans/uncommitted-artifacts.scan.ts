import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { AbandonedRunRecovery } from '../abandoned-run-recovery.js';

/**
 * Recovers runs that died after they wrote their report. The report is verified again and committed
 * under that run.
 */
@ScheduledScan()
export class UncommittedArtifactsScan implements Scan {
  readonly name = 'uncommitted-artifacts';
  readonly everyMs: number;

  constructor(private readonly runs: AbandonedRunRecovery) {
    this.everyMs = runs.everyMs;
  }

  pass(): Promise<Finding[]> {
    return this.runs.recover('running', { reported: true });
  }
}
