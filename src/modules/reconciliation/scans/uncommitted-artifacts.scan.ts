import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { AbandonedRuns } from '../abandoned-runs.js';

/** A run that died after it wrote its report: the report is verified again and committed under that run. */
@ScheduledScan()
export class UncommittedArtifactsScan implements Scan {
  readonly name = 'uncommitted-artifacts';
  readonly everyMs: number;

  constructor(private readonly runs: AbandonedRuns) {
    this.everyMs = runs.everyMs;
  }

  pass(): Promise<Finding[]> {
    return this.runs.recover('running', { reported: true });
  }
}
