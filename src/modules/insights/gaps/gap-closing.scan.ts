import { Database, type Sql, sql } from '../../../common/database/index.js';
import { SECOND } from '../../../common/durations.js';
import { Problem } from '../../../common/problem.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { CorpusPins } from '../../corpus/index.js';
import { type Release, ReleaseRepository } from '../../policy/index.js';
import { hasSearchModels } from '../../retrieval/index.js';
import { type Task, TASK_REQUESTS, TaskRows } from '../../tasks/index.js';
import { lockedInOrder } from '../questions/question-rows.js';
import { QuestionRechecker, type RecheckPass } from './question-rechecker.js';

const BATCH_SIZE = 250;
/**
 * The time limit of a pass, so that the next pass can put the questions of a newer version first.
 */
const PASS_MS = 20 * SECOND;
/** The shorter limit of a pass while some questions have no priority yet. */
const HEAD_START_MS = 2 * SECOND;
/**
 * A degraded recheck closes a question only after this many tries. While a new version is being
 * embedded, words alone could close a gap that the models would not.
 */
const MAX_DEGRADED_RECHECKS = 3;

/**
 * Tasks that asked the same question with the same access and options, so that one recheck serves
 * them all.
 */
interface DueQuestion {
  scope: string;
  version: string;
  /** The newest first. */
  taskIds: [string, ...string[]];
}

/**
 * Asks a scope's open questions again on each new corpus version, and closes those that it answers.
 */
@ScheduledScan()
export class GapClosingScan implements Scan {
  readonly name = 'gap-closing';
  readonly everyMs = 3 * SECOND;
  /**
   * The priority of each due question, kept between passes so that it is estimated once for each
   * version.
   */
  private priorities = new Map<string, number>();

  constructor(
    private readonly db: Database,
    private readonly pins: CorpusPins,
    private readonly releases: ReleaseRepository,
    private readonly tasks: TaskRows,
    private readonly rechecker: QuestionRechecker,
  ) {}

  async pass(): Promise<Finding[]> {
    const due = await this.findDue();
    const stillDue = new Set(due.map(keyOf));
    this.priorities = new Map([...this.priorities].filter(([key]) => stillDue.has(key)));
    if (due.length === 0) return [];
    const release = await this.releases.load((await this.releases.pointers()).activeReleaseId);
    const isRanked = !hasSearchModels(release.models) || (await this.rank(due, release));
    const priorityOf = (question: DueQuestion) => this.priorities.get(keyOf(question)) ?? 0;
    const round: RecheckPass = { release, searches: new Map() };
    const until = performance.now() + (isRanked ? PASS_MS : HEAD_START_MS);
    for (const question of due.sort((a, b) => priorityOf(b) - priorityOf(a))) {
      if (performance.now() > until) break;
      const [task] = await this.tasks.findMany([question.taskIds[0]]);
      if (task) await this.recheck(question, task, round);
    }
    return [];
  }

  /**
   * Finds the due questions: those of the latest publication first, and among them the most asked.
   */
  private async findDue(): Promise<DueQuestion[]> {
    const live = JSON.stringify(await this.pins.allLiveVersions());
    return this.db.rows(sql`
      SELECT q.scope, live.version, array_agg(task_id ORDER BY task_id DESC) AS task_ids
      FROM ROWS FROM (jsonb_to_recordset(${live}) AS ("projectId" text, scope text, version text))
        WITH ORDINALITY AS live (project_id, scope, version, place)
      JOIN asked_questions q ON (q.project_id, q.scope) = (live.project_id, live.scope)
      JOIN ${TASK_REQUESTS} asked ON id = task_id
      WHERE ${isDue(sql`live.version`)}
      GROUP BY place, q.scope, live.version, wording_key, audience, rating,
        request - ARRAY['question', 'earlier', 'followUpTo', 'supersedes']
      ORDER BY place, count(*) DESC`);
  }

  /**
   * Gives each question a priority from a search by words, which is hundreds of times faster than
   * the models. Resolves to whether there was time for all of `due`.
   */
  private async rank(due: DueQuestion[], release: Release): Promise<boolean> {
    const unranked = due.filter((question) => !this.priorities.has(keyOf(question)));
    const until = performance.now() + PASS_MS;
    for (let start = 0; start < unranked.length; start += BATCH_SIZE) {
      const batch = unranked.slice(start, start + BATCH_SIZE);
      const tasks = await this.tasks.findMany(batch.map(({ taskIds }) => taskIds[0]));
      const round: RecheckPass = { release, searches: new Map() };
      for (const question of batch) {
        if (performance.now() > until) return false;
        const task = tasks.find(({ id }) => id === question.taskIds[0]);
        // An error here will recur in the recheck, which handles it.
        const priority = task
          ? await this.rechecker.estimatePriority(task, round).catch(() => 0)
          : 0;
        this.priorities.set(keyOf(question), priority);
      }
    }
    return true;
  }

  private async recheck({ scope, version, taskIds }: DueQuestion, task: Task, round: RecheckPass) {
    const theseRows = sql`task_id = ANY(${taskIds}) AND scope = ${scope}`;
    // The claim keeps other workers away, and expires if this one dies or the search fails.
    const [claimed] = await this.update(
      sql`${theseRows} AND ${isDue(sql`${version}`)}`,
      sql`checked_version = ${version}, recheck_at = now() + interval '1 minute',
        rechecks = CASE WHEN checked_version = ${version} THEN rechecks + 1 ELSE 0 END`,
    );
    if (!claimed) return;
    const { answered, degraded } = await this.rechecker.recheck(task, round).catch(unlessScopeGone);
    if (answered && (!degraded || claimed.rechecks >= MAX_DEGRADED_RECHECKS)) {
      const open = sql`task_id = ANY(${taskIds}) AND gap_status = 'open'`;
      await this.update(open, sql`gap_status = 'closed', vectors = NULL`);
      return;
    }
    // The wait doubles up to about a day, since a model may never come back.
    const later = sql`now() + interval '4 seconds' * 2 ^ least(rechecks, 14)`;
    await this.update(
      sql`${theseRows} AND checked_version = ${version}`,
      sql`recheck_at = ${degraded ? later : sql`NULL`}`,
    );
  }

  private update(condition: Sql, assignments: Sql): Promise<{ rechecks: number }[]> {
    return this.db.statement((tx) =>
      tx.rows(sql`
        UPDATE asked_questions q SET ${assignments} WHERE ${lockedInOrder(condition)} RETURNING rechecks`),
    );
  }
}

function keyOf({ version, taskIds }: DueQuestion): string {
  return `${version}/${taskIds[0]}`;
}

function isDue(liveVersion: Sql): Sql {
  return sql`lacks_answer AND gap_status = 'open' AND gap_id IS NOT NULL
    AND (checked_version <> ${liveVersion} OR recheck_at < now())`;
}

function unlessScopeGone(error: unknown) {
  if (error instanceof Problem && error.status < 500) return { answered: false, degraded: false };
  throw error;
}
