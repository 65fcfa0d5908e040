import { Database, type Transaction } from '../../../common/database/index.js';
import { idBoundary } from '../../../common/ids.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { readHistories } from '../../tasks/index.js';
import { addMeasurements } from '../measurement/measurement-rows.js';
import { TaskMetrics } from '../metrics/task-metrics.js';
import { databaseTime, lockProgress } from '../progress.js';
import { SloRulesService } from '../rules/slo-rules.service.js';
import { countVerdicts } from './count-verdicts.js';
import { changedTasks, type PendingTask, unseenTasks, writeLedger } from './ledger.js';
import { type Assessment, assessTask } from './assess-task.js';

const BATCH_SIZE = 1000;
const BATCHES_PER_PASS = 20;
/** How long after the time in its id a task may commit. The cursor stays this far behind. */
const LATE_COMMIT_MS = 120_000;
/** An event that is stamped just before a deadline gets this long to commit. */
const LATE_EVENT_MS = 1000;

/**
 * Classifies and measures every task once. It works in batches afterwards, so that running a task
 * costs nothing extra.
 */
@ScheduledScan()
export class ClassificationScan implements Scan {
  readonly name = 'slo-classification';
  readonly everyMs = 5000;

  constructor(
    private readonly db: Database,
    private readonly rules: SloRulesService,
    private readonly metrics: TaskMetrics,
  ) {}

  async pass(): Promise<Finding[]> {
    let position: string | undefined = '';
    for (let batch = 0; batch < BATCHES_PER_PASS && position !== undefined; batch++) {
      const after: string = position;
      position = await this.db.transaction((tx) => this.countBatch(tx, after));
    }
    return [];
  }

  /** Resolves to the id that the next batch starts after, or to undefined if no task is left. */
  private async countBatch(tx: Transaction, position: string): Promise<string | undefined> {
    const { sweptThrough } = await lockProgress(tx);
    const now = (await databaseTime(tx)) - LATE_EVENT_MS;
    const after = later(position, sweptThrough);
    const unseen = await unseenTasks(tx, after, BATCH_SIZE);
    const changed = await changedTasks(tx, now, BATCH_SIZE);

    const assessments = await this.assessAll(tx, [...unseen, ...changed], now);
    const measurements = assessments.flatMap(({ measurement }) => measurement ?? []);
    await countVerdicts(
      tx,
      assessments.flatMap(({ verdicts }) => verdicts),
    );
    await addMeasurements(tx, measurements, now);
    tx.afterCommit(() => this.metrics.observe(measurements));

    const stoppedAt = unseen[BATCH_SIZE - 1]?.taskId;
    const settled = idBoundary('task', now - LATE_COMMIT_MS);
    const swept = stoppedAt && stoppedAt < settled ? stoppedAt : settled;
    await writeLedger(
      tx,
      assessments.map(({ entry }) => entry),
      later(swept, sweptThrough),
    );
    return stoppedAt ?? (changed.length === BATCH_SIZE ? after : undefined);
  }

  private async assessAll(
    tx: Transaction,
    pending: PendingTask[],
    now: number,
  ): Promise<Assessment[]> {
    if (pending.length === 0) return [];
    const uncounted = new Map(pending.map((task) => [task.taskId, task.uncounted]));
    const rules = await this.rules.history(tx);
    const histories = await readHistories(tx, [...uncounted.keys()]);
    return histories.map((task) => assessTask(task, uncounted.get(task.taskId) ?? [], rules, now));
  }
}

function later(first: string, second: string): string {
  return first > second ? first : second;
}
