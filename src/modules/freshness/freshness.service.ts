import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../common/api/index.js';
import { Database, sql } from '../../common/database/index.js';
import { hasRole, type Principal } from '../auth/index.js';
import { corpusSetVersion, LiveDocuments } from '../corpus/index.js';
import {
  REPORT_LOOKUP,
  type Task,
  TASK_REQUESTS,
  TaskPresenter,
  TaskQueries,
  TaskRows,
  TaskSubmission,
  type TaskView,
  wasAnsweredAgain,
} from '../tasks/index.js';
import type { StaleReportQuery } from './api/freshness.inputs.js';
import type { StaleReportView } from './api/freshness.views.js';
import { type Freshness, FreshnessChecker } from './freshness-checker.js';

/** Answers callers' requests for a report's freshness, the list of stale reports, and renewals. */
@Injectable()
export class FreshnessService {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskQueries,
    private readonly rows: TaskRows,
    private readonly presenter: TaskPresenter,
    private readonly submission: TaskSubmission,
    private readonly freshness: FreshnessChecker,
    private readonly live: LiveDocuments,
  ) {}

  /**
   * Computes a report's freshness on demand, so the result is right as soon as a new version is
   * live.
   */
  async ofTask(caller: Principal, taskId: string): Promise<Freshness | undefined> {
    const task = await this.tasks.get(caller, taskId);
    const { report } = await this.presenter.report(caller, task);
    return (await this.freshness.check(caller.projectId, [{ report, corpora: task.corpora }]))[0];
  }

  /**
   * Returns the freshness of each task, or null for a task with no report that the caller may read.
   */
  async ofViews(caller: Principal, views: readonly TaskView[]): Promise<(Freshness | null)[]> {
    const readable = views.flatMap((view) => {
      const reading = view[REPORT_LOOKUP];
      return reading?.state === 'available'
        ? [{ view, report: reading.report, corpora: view.corpora }]
        : [];
    });
    const found = await this.freshness.check(caller.projectId, readable);
    return views.map((view) => found[readable.findIndex((entry) => entry.view === view)] ?? null);
  }

  /**
   * Lists stale reports, newest task first, except those that their asker or the caller has
   * renewed. A page may have fewer items than its limit.
   */
  async listStale(caller: Principal, query: StaleReportQuery): Promise<Page<StaleReportView>> {
    const subject = hasRole(caller, 'admin') ? null : caller.subject;
    const inScope = JSON.stringify(query.scope ? [{ scope: query.scope }] : []);
    const marks = await readPage<Pick<StaleReportView, 'taskId' | 'staleSince'>>(
      query,
      ({ taskId }) => taskId,
      (take, before) =>
        this.db.rows(sql`
          SELECT task_id, stale_since FROM stale_reports mark JOIN ${TASK_REQUESTS} asked ON id = task_id
          WHERE mark.project_id = ${caller.projectId} AND task_id < ${before ?? '~'}
            AND subject = coalesce(${subject}, subject) AND corpora @> ${inScope}
            AND (request->'corpusScope' <@ to_jsonb(${caller.scopes ?? null}::text[])) IS NOT FALSE
            AND NOT ${wasAnsweredAgain(caller, sql`asked`)}
          ORDER BY task_id DESC LIMIT ${take}`),
    );
    const tasks = await this.rows.findMany(marks.items.map(({ taskId }) => taskId));
    const { items: views } = await this.presenter.page(caller, { items: tasks, nextCursor: null });
    const found = await this.ofViews(caller, views);
    const items = marks.items.flatMap(({ taskId, staleSince }) => {
      const at = views.findIndex((view) => view.taskId === taskId);
      const [view, freshness] = [views[at], found[at]];
      return view && freshness?.stale
        ? [{ taskId, question: view.question, subject: view.subject, staleSince, freshness }]
        : [];
    });
    return { items, nextCursor: marks.nextCursor };
  }

  /**
   * Submits a task's question again on the live versions. Without an idempotency key, repeats on
   * the same corpus versions give one task.
   */
  async askAgain(
    caller: Principal,
    taskId: string,
    key: string | null | undefined,
    traceparent: string,
  ): Promise<Task> {
    const { id, request } = await this.tasks.get(caller, taskId);
    const live = await this.live.versions(caller.projectId, request.corpusScope);
    return this.submission.submit({
      caller,
      request: { ...request, corpora: [], supersedes: id },
      operation: 'renew',
      idempotencyKey: key ?? `${id}-${corpusSetVersion(live)}`,
      traceparent,
    });
  }
}
