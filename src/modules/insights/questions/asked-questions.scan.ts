import { confidenceLevelOf } from '../../../common/answers/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { MINUTE, SECOND } from '../../../common/durations.js';
import { idBoundary } from '../../../common/ids.js';
import { ScanCursors } from '../../../common/scan-cursors.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { ArtifactStore, type Report } from '../../artifacts/index.js';
import { clearanceOf } from '../../corpus/index.js';
import { ENDED_TASKS, type Task, TASK_REQUESTS, TaskRows } from '../../tasks/index.js';
import { audienceOf } from './audience.js';
import { enlistQuestions, locked, type Outcome } from './question-rows.js';
import { readLists } from './read-lists.js';
import { storedReports } from './stored-reports.js';
import { wholeQuestion, wordingKey } from './wording-key.js';

const BATCH = 250;
const BATCHES_IN_A_PASS = 40;
/** A task's id holds its API process's time, and may be committed after ids that are later. */
const LATE_COMMIT_MS = 2 * MINUTE;

/** Notes what was asked and how it ended, in batches, so that the path of a task pays nothing. */
@ScheduledScan()
export class AskedQuestionsScan implements Scan {
  readonly name = 'asked-questions';
  readonly everyMs = 3 * SECOND;

  constructor(
    private readonly db: Database,
    private readonly cursors: ScanCursors,
    private readonly tasks: TaskRows,
    private readonly artifacts: ArtifactStore,
  ) {}

  async pass(): Promise<Finding[]> {
    await this.enlist(BATCH * BATCHES_IN_A_PASS);
    for (let batch = 0; batch < BATCHES_IN_A_PASS; batch++) {
      const ended = await this.db.rows<{ id: string }>(sql`
        SELECT DISTINCT task_id AS id FROM asked_questions
        WHERE outcome IS NULL AND (SELECT true FROM ${ENDED_TASKS} ended WHERE id = task_id)
        ORDER BY 1 LIMIT ${BATCH}`);
      if (ended.length === 0) break;
      const tasks = await this.tasks.findMany(ended.map(({ id }) => id));
      for (const projectId of new Set(tasks.map((task) => task.projectId))) {
        await this.fillIn(
          projectId,
          tasks.filter((task) => task.projectId === projectId),
        );
      }
    }
    return [];
  }

  private async enlist(most: number): Promise<void> {
    const swept = await this.cursors.read(this.name);
    const settled = idBoundary('task', Date.now() - LATE_COMMIT_MS);
    const unseen = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM ${TASK_REQUESTS} asked
      WHERE id > ${swept} AND CASE WHEN EXISTS (
        SELECT FROM asked_questions WHERE task_id = id AND task_id > ${swept})
        THEN false ELSE is_question END
      ORDER BY id LIMIT ${most}`);
    const stoppedAt = unseen[most - 1]?.id ?? settled;
    await this.db.transaction(async (tx) => {
      await enlistQuestions(
        tx,
        unseen.map(({ id }) => id),
      );
      await this.cursors.write(tx, this.name, stoppedAt < settled ? stoppedAt : settled);
    });
  }

  private async fillIn(projectId: string, tasks: Task[]): Promise<void> {
    const reports = await storedReports(this.artifacts, tasks);
    const listsOf = await readLists(
      this.db,
      projectId,
      tasks.flatMap(({ corpora }) => corpora),
    );
    const rows = tasks.map((task) => {
      const outcome = outcomeOf(task, reports.get(task.id));
      return {
        id: task.id,
        outcome,
        run: task.runId,
        key: outcome === 'excluded' ? null : wordingKey(wholeQuestion(task.request)),
        audience: audienceOf(task.corpora, clearanceOf(task.caller), listsOf),
      };
    });
    await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE asked_questions q
        SET (outcome, run_id, wording_key, audience) = (given.outcome, run, key, given.audience)
        FROM jsonb_to_recordset(${JSON.stringify(rows)})
          AS given (id text, outcome text, run text, key text, audience jsonb)
        WHERE q.task_id = given.id
          AND ${locked(sql`task_id = ANY(${rows.map(({ id }) => id)}) AND outcome IS NULL`)}`),
    );
  }
}

function outcomeOf(task: Task, report: Report | 'withdrawn' | undefined): Outcome | 'excluded' {
  if (task.artifactSha256 === null || report === 'withdrawn') return 'excluded';
  if (task.status === 'no_answer') return 'unanswered';
  return report && confidenceLevelOf(report) === 'closest_match' ? 'doubtful' : 'answered';
}
