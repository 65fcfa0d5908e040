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
import { insertQuestions, lockedInOrder, type Outcome } from './question-rows.js';
import { readAccessLists } from './read-access-lists.js';
import { storedReports } from './stored-reports.js';
import { wholeQuestion, wordingKey } from './wording-key.js';

const BATCH_SIZE = 250;
const BATCHES_PER_PASS = 40;
/** How long after the time in its id a task may commit. The cursor stays this far behind. */
const LATE_COMMIT_MS = 2 * MINUTE;

/**
 * Records each question and its outcome in `asked_questions`. It works in batches afterwards, so
 * that running a task costs nothing extra.
 */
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
    await this.addNewQuestions(BATCH_SIZE * BATCHES_PER_PASS);
    for (let batch = 0; batch < BATCHES_PER_PASS; batch++) {
      const ended = await this.db.rows<{ id: string }>(sql`
        SELECT DISTINCT task_id AS id FROM asked_questions
        WHERE outcome IS NULL AND (SELECT true FROM ${ENDED_TASKS} ended WHERE id = task_id)
        ORDER BY 1 LIMIT ${BATCH_SIZE}`);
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

  private async addNewQuestions(limit: number): Promise<void> {
    const swept = await this.cursors.read(this.name);
    const settled = idBoundary('task', Date.now() - LATE_COMMIT_MS);
    const unseen = await this.db.rows<{ id: string }>(sql`
      SELECT id FROM ${TASK_REQUESTS} asked
      WHERE id > ${swept} AND CASE WHEN EXISTS (
        SELECT FROM asked_questions WHERE task_id = id AND task_id > ${swept})
        THEN false ELSE is_question END
      ORDER BY id LIMIT ${limit}`);
    const stoppedAt = unseen[limit - 1]?.id ?? settled;
    await this.db.transaction(async (tx) => {
      await insertQuestions(
        tx,
        unseen.map(({ id }) => id),
      );
      await this.cursors.write(tx, this.name, stoppedAt < settled ? stoppedAt : settled);
    });
  }

  private async fillIn(projectId: string, tasks: Task[]): Promise<void> {
    const reports = await storedReports(this.artifacts, tasks);
    const listsOf = await readAccessLists(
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
          AND ${lockedInOrder(sql`task_id = ANY(${rows.map(({ id }) => id)}) AND outcome IS NULL`)}`),
    );
  }
}

function outcomeOf(task: Task, report: Report | 'withdrawn' | undefined): Outcome | 'excluded' {
  if (task.artifactSha256 === null || report === 'withdrawn') return 'excluded';
  if (task.status === 'no_answer') return 'unanswered';
  return report && confidenceLevelOf(report) === 'closest_match' ? 'doubtful' : 'answered';
}
