import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { DAY } from '../../../common/durations.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { ArtifactStore } from '../../artifacts/index.js';
import { ENDED_TASKS, removeEndedTasks } from '../../tasks/index.js';
import { EvaluationSettings } from './evaluation.settings.js';

const TASKS_PER_PASS = 2000;
/** An evaluation may have thousands of cases. */
const EVALUATIONS_PER_PASS = 20;

/**
 * Deletes old evaluations, unnamed suites and the tasks of trials. Otherwise every case that was
 * ever run would keep its report and its corpus version.
 */
@ScheduledScan()
export class OldEvaluationsScan implements Scan {
  readonly name = 'old-evaluations';
  readonly everyMs = 60_000;

  constructor(
    private readonly db: Database,
    private readonly settings: EvaluationSettings,
    private readonly artifacts: ArtifactStore,
  ) {}

  async pass(): Promise<Finding[]> {
    const cutoff = new Date(Date.now() - this.settings.retentionDays * DAY);
    const removed = await this.db.transaction(async (tx) => ({
      evaluations: await this.removeEvaluations(tx, cutoff),
      suites: await this.removeSuites(tx, cutoff),
      tasks: await this.removeTasks(tx, cutoff),
    }));
    const { evaluations, suites, tasks } = removed;
    if (evaluations + suites + tasks === 0) return [];
    const detail = `Removed evaluations: ${evaluations}, unnamed suites: ${suites}, tasks: ${tasks}.`;
    return [{ resource: 'evaluations', outcome: 'pruned', detail }];
  }

  /**
   * Evaluations behind a release decision or a corpus version are kept. A baseline is deleted one
   * pass after its candidate.
   */
  private removeEvaluations(tx: Transaction, cutoff: Date): Promise<number> {
    return tx.run(sql`
      WITH due AS (
        SELECT id FROM evaluations old
        WHERE created_at < ${cutoff} AND finished_at IS NOT NULL
          AND decision_id IS NULL AND NOT holds_corpus
          AND NOT EXISTS (SELECT FROM evaluations WHERE baseline_id = old.id)
        ORDER BY id LIMIT ${EVALUATIONS_PER_PASS} FOR UPDATE SKIP LOCKED),
      trials AS (DELETE FROM evaluation_trials WHERE evaluation_id IN (SELECT id FROM due))
      DELETE FROM evaluations WHERE id IN (SELECT id FROM due)`);
  }

  /** A scope's newest unnamed suite is kept, since the next evaluation may be about to reuse it. */
  private removeSuites(tx: Transaction, cutoff: Date): Promise<number> {
    return tx.run(sql`
      WITH due AS (
        SELECT id FROM suites old
        WHERE name IS NULL AND created_at < ${cutoff}
          AND NOT EXISTS (SELECT FROM evaluations WHERE suite_id = old.id)
          AND EXISTS (
            SELECT FROM suites WHERE (project_id, scope) = (old.project_id, old.scope)
              AND name IS NULL AND version > old.version)
        ORDER BY id LIMIT ${EVALUATIONS_PER_PASS} FOR UPDATE SKIP LOCKED),
      cases AS (DELETE FROM suite_cases WHERE suite_id IN (SELECT id FROM due))
      DELETE FROM suites WHERE id IN (SELECT id FROM due)`);
  }

  /** An evaluation's tasks have its id as their subject. */
  private async removeTasks(tx: Transaction, cutoff: Date): Promise<number> {
    const due = await tx.rows<{ id: string }>(sql`
      SELECT id FROM ${ENDED_TASKS} ended
      WHERE purpose <> 'live' AND created_at < ${cutoff}
        AND subject NOT IN (SELECT id FROM evaluations WHERE finished_at IS NULL)
      ORDER BY created_at LIMIT ${TASKS_PER_PASS} FOR UPDATE SKIP LOCKED`);
    const taskIds = due.map(({ id }) => id);
    if (taskIds.length > 0) await this.artifacts.discard(tx, await removeEndedTasks(tx, taskIds));
    return taskIds.length;
  }
}
