import { MINUTE } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { TaskWatch } from '../../tasks/index.js';

/**
 * Wakes this process's streams that are behind the event table. Streams live in API processes,
 * which run no scheduled scans, so each process also does this by itself every second.
 */
@ScheduledScan()
export class LaggingStreamsScan implements Scan {
  readonly name = 'lagging-streams';
  readonly everyMs = MINUTE;

  constructor(private readonly watch: TaskWatch) {}

  async pass(): Promise<Finding[]> {
    const behind = await this.watch.catchUp();
    return behind.map((resource) => ({
      resource,
      outcome: 'repaired',
      detail: 'A stream had missed its wake-up, and was woken.',
    }));
  }
}
