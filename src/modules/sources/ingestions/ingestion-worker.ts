import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { Problem } from '../../../common/problem.js';
import { WorkSettings } from '../../../common/work.settings.js';
import { type Consumer, type Message, OutboxConsumer, Postponed } from '../../outbox/index.js';
import { SourceFailure } from '../connectors/connector.js';
import { massRetirement } from '../sync/mass-retirement.js';
import { SourceFetcher } from '../sync/source-fetcher.js';
import { RUN_INGESTION } from '../topics.js';
import { IngestionPlanner } from './ingestion-planner.js';
import { IngestionPublisher } from './ingestion-publisher.js';
import { IngestionRun, LeaseLost } from './ingestion-run.js';
import { INGESTION_LIMITS } from './limits.js';
import { UploadBatcher } from './upload-batcher.js';

/** Large files keep the event loop busy for longer than the shortest lease of a task. */
const MIN_LEASE_MS = 3000;
const BUSY_RETRY_MS = 500;
/** How many times an ingestion is planned, if the scope keeps changing under it. */
const MAX_PLANS = 10;

/** Runs an ingestion from its last completed step to its end: fetch, plan, parse, publish. */
@OutboxConsumer()
export class IngestionWorker implements Consumer<{ ingestionId: string }> {
  readonly topic = RUN_INGESTION;

  constructor(
    private readonly db: Database,
    private readonly settings: WorkSettings,
    private readonly fetcher: SourceFetcher,
    private readonly planner: IngestionPlanner,
    private readonly batcher: UploadBatcher,
    private readonly publisher: IngestionPublisher,
  ) {}

  async consume({ payload }: Message<{ ingestionId: string }>, stopping: AbortSignal) {
    const leaseMs = Math.max(this.settings.leaseMs, MIN_LEASE_MS);
    const run = await IngestionRun.claim(this.db, payload.ingestionId, leaseMs, stopping);
    if (run === 'over') return;
    if (run === 'busy') throw new Postponed(BUSY_RETRY_MS);
    try {
      await this.perform(run).catch((error: unknown) => {
        if (!(error instanceof Problem || error instanceof SourceFailure)) throw error;
        return this.publisher.fail(run, { code: error.code, message: error.message });
      });
    } catch (error) {
      // The same message may be with the worker that took over, so it must stay unacknowledged.
      if (error instanceof LeaseLost) throw new Postponed(BUSY_RETRY_MS);
      await run.release({ counted: !stopping.aborted });
      throw stopping.aborted ? new Postponed(0) : error;
    } finally {
      await run.close();
    }
  }

  /**
   * Plans again if the scope changes meanwhile, so that the later of two ingestions wins as a
   * whole.
   */
  private async perform(run: IngestionRun): Promise<void> {
    if (run.ingestion.attempts > INGESTION_LIMITS.attempts) throw interrupted();
    await faultPoint('ingestion.claimed', run.ingestion.scope);
    for (let plans = 1; ; plans++) {
      try {
        await this.attempt(run);
        return;
      } catch (error) {
        const isConflict = error instanceof Problem && error.status === 409;
        if (!isConflict || plans === MAX_PLANS) throw error;
      }
    }
  }

  private async attempt(run: IngestionRun): Promise<void> {
    if (run.ingestion.step === 'fetching') await this.fetcher.fetch(run);
    const planned = await this.planner.plan(run.ingestion);
    if (run.ingestion.sourceId !== null) {
      await this.fetcher.assertCurrent(run, planned);
      const hold = massRetirement(planned, run.ingestion.settings.confirmed);
      if (hold) return this.publisher.hold(run, planned, hold);
    } else if (planned.missing.length > 0) {
      // Reopen the upload: only its caller has the files that the scope's newer version needs.
      const reopening = sql`status = 'open', step = NULL, lease = NULL, attempts = 0`;
      return this.db.statement((tx) => run.update(tx, reopening));
    }
    const parseResults = await this.batcher.storeAll(run, planned);
    await this.publisher.publish(run, planned, parseResults);
  }
}

function interrupted(): Problem {
  return new Problem(
    500,
    'INGESTION_INTERRUPTED',
    `A worker stopped on this ${INGESTION_LIMITS.attempts} times in a row, so nothing was changed. The service's log has the cause.`,
  );
}
