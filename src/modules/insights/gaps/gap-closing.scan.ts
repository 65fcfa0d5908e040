import { Database, type Sql, sql } from '../../../common/database/index.js';
import { SECOND } from '../../../common/durations.js';
import { Problem } from '../../../common/problem.js';
import { type Finding, type Scan, ScheduledScan } from '../../../common/scan.js';
import { CorpusPins } from '../../corpus/index.js';
import { type Release, ReleaseRepository } from '../../policy/index.js';
import { hasSearchModels } from '../../retrieval/index.js';
import { type Task, TASK_REQUESTS, TaskRows } from '../../tasks/index.js';
import { locked } from '../questions/question-rows.js';
import { Retrials, type Round } from './retrials.js';

const BATCH = 250;
/** A pass then ends, so that the next can put the questions of a newer version first. */
const PASS_MS = 20 * SECOND;
/** While some questions are not ranked, the best so far get only this long. */
const HEAD_START_MS = 2 * SECOND;
/** While a new version is being embedded, words alone could close a gap that the models would not. */
const TRIES_FOR_MODELS = 3;

/** Askings that are alike in all that decides their answer, so that one retrial serves them all. */
interface Due {
  scope: string;
  version: string;
  /** The newest first. */
  taskIds: [string, ...string[]];
}

/** Tries the open questions of a scope on each new version, and closes those that it answers. */
@ScheduledScan()
export class GapClosingScan implements Scan {
  readonly name = 'gap-closing';
  readonly everyMs = 3 * SECOND;
  /** Kept between passes, so that a due question is ranked once for each version. */
  private promises = new Map<string, number>();

  constructor(
    private readonly db: Database,
    private readonly pins: CorpusPins,
    private readonly releases: ReleaseRepository,
    private readonly tasks: TaskRows,
    private readonly retrials: Retrials,
  ) {}

  async pass(): Promise<Finding[]> {
    const due = await this.findDue();
    const stillDue = new Set(due.map(keyOf));
    this.promises = new Map([...this.promises].filter(([key]) => stillDue.has(key)));
    if (due.length === 0) return [];
    const release = await this.releases.load((await this.releases.pointers()).activeReleaseId);
    const isRanked = !hasSearchModels(release.models) || (await this.rank(due, release));
    const promiseOf = (askings: Due) => this.promises.get(keyOf(askings)) ?? 0;
    const round: Round = { release, searches: new Map() };
    const until = performance.now() + (isRanked ? PASS_MS : HEAD_START_MS);
    for (const askings of due.sort((a, b) => promiseOf(b) - promiseOf(a))) {
      if (performance.now() > until) break;
      const [task] = await this.tasks.findMany([askings.taskIds[0]]);
      if (task) await this.retry(askings, task, round);
    }
    return [];
  }

  /** Those of the latest publication first, and among them the most asked. */
  private async findDue(): Promise<Due[]> {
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
   * Models take hundreds of times longer than words, so words say what to try first.
   * It resolves to whether the time was enough for all of `due`.
   */
  private async rank(due: Due[], release: Release): Promise<boolean> {
    const unranked = due.filter((askings) => !this.promises.has(keyOf(askings)));
    const until = performance.now() + PASS_MS;
    for (let start = 0; start < unranked.length; start += BATCH) {
      const batch = unranked.slice(start, start + BATCH);
      const tasks = await this.tasks.findMany(batch.map(({ taskIds }) => taskIds[0]));
      const round: Round = { release, searches: new Map() };
      for (const askings of batch) {
        if (performance.now() > until) return false;
        const task = tasks.find(({ id }) => id === askings.taskIds[0]);
        // Whatever fails here fails again in the retrial, which deals with it.
        const promise = task ? await this.retrials.promiseOf(task, round).catch(() => 0) : 0;
        this.promises.set(keyOf(askings), promise);
      }
    }
    return true;
  }

  private async retry({ scope, version, taskIds }: Due, task: Task, round: Round) {
    const own = sql`task_id = ANY(${taskIds}) AND scope = ${scope}`;
    // The claim keeps other workers off, and runs out if this one dies or the search fails.
    const [claimed] = await this.change(
      sql`${own} AND ${isDue(sql`${version}`)}`,
      sql`checked_version = ${version}, recheck_at = now() + interval '1 minute',
        rechecks = CASE WHEN checked_version = ${version} THEN rechecks + 1 ELSE 0 END`,
    );
    if (!claimed) return;
    const { answered, degraded } = await this.retrials.retry(task, round).catch(unlessScopeGone);
    if (answered && (!degraded || claimed.rechecks >= TRIES_FOR_MODELS)) {
      const open = sql`task_id = ANY(${taskIds}) AND gap_status = 'open'`;
      await this.change(open, sql`gap_status = 'closed', vectors = NULL`);
      return;
    }
    // It doubles up to about a day, since a model may stay away for good.
    const later = sql`now() + interval '4 seconds' * 2 ^ least(rechecks, 14)`;
    await this.change(
      sql`${own} AND checked_version = ${version}`,
      sql`recheck_at = ${degraded ? later : sql`NULL`}`,
    );
  }

  private change(condition: Sql, assignments: Sql): Promise<{ rechecks: number }[]> {
    return this.db.statement((tx) =>
      tx.rows(sql`
        UPDATE asked_questions q SET ${assignments} WHERE ${locked(condition)} RETURNING rechecks`),
    );
  }
}

function keyOf({ version, taskIds }: Due): string {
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
