import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { ClusterBacklog, ClusterIndexes } from '../../retrieval/index.js';
import { TASK_PROGRESS } from '../../tasks/index.js';
import { EvaluationFinisher } from './evaluation-finisher.js';
import { EvaluationSettings } from './evaluation.settings.js';

/**
 * Ends evaluations that no worker is running. One that is queued behind another, or waits for a
 * slow model, is not stalled, because some trial's run is alive. Nor is one whose trials wait for
 * the search cluster.
 */
@Injectable()
export class EvaluationWatchdog {
  constructor(
    private readonly db: Database,
    private readonly finisher: EvaluationFinisher,
    private readonly settings: EvaluationSettings,
    private readonly cluster: ClusterIndexes,
    private readonly clusterBacklog: ClusterBacklog,
  ) {}

  async abandonStalled(): Promise<void> {
    const { timeoutMs } = this.settings;
    // After a restart of everything, workers get a full timeout to resume.
    if (process.uptime() * 1000 < timeoutMs) return;
    await this.extendIfClusterIsUnready();
    const since = sql`now() - ${timeoutMs} * interval '1 ms'`;
    const stalled = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM evaluations
      WHERE finished_at IS NULL AND progressed_at < ${since}
        AND NOT EXISTS (
          SELECT FROM evaluations other
          JOIN evaluation_trials ON evaluation_id = other.id JOIN ${TASK_PROGRESS} task ON task.id = task_id
          WHERE (other.finished_at IS NULL OR other.finished_at >= ${since}) AND task.version > 0
            AND (task.lease_expires_at > now() OR task.moved_at >= ${since}))
      ORDER BY id`);
    const detail = 'No worker ran its cases in time. Check the workers and Redis, and try again.';
    for (const { id } of stalled) {
      await this.db.transaction((tx) =>
        this.finisher.abandon(tx, id, 'EVALUATOR_UNAVAILABLE', detail),
      );
    }
  }

  /** Looks at half the timeout, so that the trials have at least that long once the cluster is back. */
  private async extendIfClusterIsUnready(): Promise<void> {
    const isIdle = sql`finished_at IS NULL
      AND progressed_at < now() - ${this.settings.timeoutMs} * interval '0.5 ms'`;
    if (!(await this.db.maybe(sql`SELECT FROM evaluations WHERE ${isIdle} LIMIT 1`))) return;
    const [isUp, lag] = await Promise.all([this.cluster.areUp(), this.clusterBacklog.lag()]);
    if (lag === null || (isUp && lag.words + lag.vectors === 0)) return;
    await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE evaluations SET progressed_at = now()
        WHERE id IN (SELECT id FROM evaluations WHERE ${isIdle} ORDER BY id FOR NO KEY UPDATE)`),
    );
  }
}
