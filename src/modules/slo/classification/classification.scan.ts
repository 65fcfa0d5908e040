import { Database, type Transaction } from '../../../common/database/index.js';
import { idBoundary } from '../../../common/ids.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { readHistories } from '../../tasks/index.js';
import { addMeasurements } from '../measurement/measurement-rows.js';
import { TaskMetrics } from '../metrics/task-metrics.js';
import { databaseTime, lockProgress } from '../progress.js';
import { SloRules } from '../rules/slo-rules.service.js';
import { countVerdicts } from './count-verdicts.js';
import { changedTasks, type Pending, unseenTasks, writeLedger } from './ledger.js';
import { type Review, review } from './review.js';

const BATCH = 1000;
const BATCHES_IN_A_PASS = 20;
/** A task's id holds its API process's time, and may be committed after ids that are later. */
const LATE_COMMIT_MS = 120_000;
/** An event that is stamped just before a deadline gets this long to commit. */
const LATE_EVENT_MS = 1000;

/** Counts every task once, in batches, so that the path of a task pays nothing for it. */
@ScheduledScan()
export class ClassificationScan implements Scan {
  readonly name = 'slo-classification';
  readonly everyMs = 5000;

  constructor(
    private readonly db: Database,
    private readonly rules: SloRules,
    private readonly metrics: TaskMetrics,
  ) {}

  async pass(): Promise<Finding[]> {
    let position: string | undefined = '';
    for (let batch = 0; batch < BATCHES_IN_A_PASS && position !== undefined; batch++) {
      const after: string = position;
      position = await this.db.transaction((tx) => this.countBatch(tx, after));
    }
    return [];
  }

  /** Resolves to the id that the next batch starts after, or to nothing if no task is left. */
  private async countBatch(tx: Transaction, position: string): Promise<string | undefined> {
    const { sweptThrough } = await lockProgress(tx);
    const now = (await databaseTime(tx)) - LATE_EVENT_MS;
    const after = later(position, sweptThrough);
    const unseen = await unseenTasks(tx, after, BATCH);
    const changed = await changedTasks(tx, now, BATCH);

    const reviews = await this.reviewAll(tx, [...unseen, ...changed], now);
    const measurements = reviews.flatMap(({ measurement }) => measurement ?? []);
    await countVerdicts(
      tx,
      reviews.flatMap(({ verdicts }) => verdicts),
    );
    await addMeasurements(tx, measurements, now);
    tx.afterCommit(() => this.metrics.observe(measurements));

    const stoppedAt = unseen[BATCH - 1]?.taskId;
    const settled = idBoundary('task', now - LATE_COMMIT_MS);
    const swept = stoppedAt && stoppedAt < settled ? stoppedAt : settled;
    await writeLedger(
      tx,
      reviews.map(({ entry }) => entry),
      later(swept, sweptThrough),
    );
    return stoppedAt ?? (changed.length === BATCH ? after : undefined);
  }

  private async reviewAll(tx: Transaction, pending: Pending[], now: number): Promise<Review[]> {
    if (pending.length === 0) return [];
    const uncounted = new Map(pending.map((task) => [task.taskId, task.uncounted]));
    const book = await this.rules.book(tx);
    const histories = await readHistories(tx, [...uncounted.keys()]);
    return histories.map((task) => review(task, uncounted.get(task.taskId) ?? [], book, now));
  }
}

function later(one: string, other: string): string {
  return one > other ? one : other;
}
