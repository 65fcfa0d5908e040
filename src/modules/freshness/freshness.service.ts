import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../common/api/index.js';
import { Database, sql } from '../../common/database/index.js';
import { hasRole, type Principal } from '../auth/index.js';
import { corpusSetVersion, LiveDocuments } from '../corpus/index.js';
import {
  READING,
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
import { type Freshness, ReportFreshness } from './report-freshness.js';

@Injectable()
export class FreshnessService {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskQueries,
    private readonly rows: TaskRows,
    private readonly presenter: TaskPresenter,
    private readonly submission: TaskSubmission,
    private readonly freshness: ReportFreshness,
    private readonly live: LiveDocuments,
  ) {}

  /** Worked out on the spot, so it is right as soon as a version is live. */
  async ofTask(caller: Principal, taskId: string): Promise<Freshness | undefined> {
    const task = await this.tasks.get(caller, taskId);
    const { report } = await this.presenter.report(caller, task);
    return (await this.freshness.of(caller.projectId, [{ report, corpora: task.corpora }]))[0];
  }

  /** Null for a task with no report that the caller may read. */
  async ofViews(caller: Principal, views: readonly TaskView[]): Promise<(Freshness | null)[]> {
    const readable = views.flatMap((view) => {
      const reading = view[READING];
      return reading?.state === 'available'
        ? [{ view, report: reading.report, corpora: view.corpora }]
        : [];
    });
    const found = await this.freshness.of(caller.projectId, readable);
    return views.map((view) => found[readable.findIndex((entry) => entry.view === view)] ?? null);
  }

  /** Newest task first, without those that their asker or the caller has had answered again. A page may come short. */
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

  /** Without a key, asking again twice on the same corpus versions gives one task. */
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
