import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { TASK_PROGRESS } from '../../tasks/index.js';
import { EvaluationFinisher } from './evaluation-finisher.js';
import { EvaluationSettings } from './evaluation.settings.js';

/**
 * Ends evaluations that no worker is running. One that is queued behind another, or waits for a
 * slow model, is not stalled, because some trial's run is alive.
 */
@Injectable()
export class EvaluationWatchdog {
  constructor(
    private readonly db: Database,
    private readonly finisher: EvaluationFinisher,
    private readonly settings: EvaluationSettings,
  ) {}

  async abandonStalled(): Promise<void> {
    const { timeoutMs } = this.settings;
    // After a restart of everything, workers get a full timeout to resume.
    if (process.uptime() * 1000 < timeoutMs) return;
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
}
