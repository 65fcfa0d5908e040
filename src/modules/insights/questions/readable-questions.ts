import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import {
  documentsQuotedBy,
  quotesAnyOf,
  type Report,
  ReportReader,
} from '../../artifacts/index.js';
import { hasScopes, type Principal } from '../../auth/index.js';
import {
  clearanceOf,
  DocumentAccess,
  type DocumentRef,
  VersionCatalog,
} from '../../corpus/index.js';
import { type Task, type TaskRequest, TaskRows } from '../../tasks/index.js';
import { hasTombstone } from '../../vault/index.js';
import { type Audience, isOpenTo } from './audience.js';
import { readAccessLists } from './read-access-lists.js';
import { wholeQuestion } from './wording-key.js';

/** Decides which questions a curator may see. Every list, count and action on questions uses it. */
@Injectable()
export class ReadableQuestions {
  constructor(
    private readonly db: Database,
    private readonly catalog: VersionCatalog,
    private readonly access: DocumentAccess,
    private readonly tasks: TaskRows,
    private readonly reports: ReportReader,
  ) {}

  /**
   * Returns a condition on `asked_questions q` for the rows of `among` that the caller may see now.
   */
  async where(caller: Principal, scope: string, among: Sql): Promise<Sql> {
    await this.catalog.corpus(caller, scope);
    const condition = sql`(q.project_id, q.scope) = (${caller.projectId}, ${scope})
      AND q.outcome <> 'excluded' AND ${among}`;
    const audiences = await this.openAudiences(caller, condition);
    const quoted = await this.db.rows<DocumentRef>(sql`
      SELECT DISTINCT d.scope, d.document_id, d.document_version
      FROM asked_questions q, LATERAL ${documentsQuotedBy(sql`q.run_id`)} d WHERE ${condition}`);
    const withdrawn = await this.access.withdrawn(this.db, caller, quoted);
    return sql`${condition} AND q.audience = ANY(${audiences}::jsonb[])
      AND NOT ${hasTombstone(sql`q.task_id`)} AND NOT ${quotesAnyOf(sql`q.run_id`, withdrawn)}`;
  }

  /**
   * Returns the text of questions that `where` selected. A follow-up includes its earlier questions
   * only as far back as the caller may see them, since they may have been asked of other documents.
   */
  async texts(caller: Principal, scope: string, taskIds: string[]): Promise<Map<string, string>> {
    const tasks = await this.tasks.findMany(taskIds);
    const followed = await this.followedBy(tasks);
    const readable = await this.among(caller, scope, [...followed.keys()]);
    const before = ({ followUpTo = '' }: TaskRequest, depth: number): string[] => {
      const last = depth > 0 && readable.has(followUpTo) && followed.get(followUpTo);
      return last ? [...before(last, depth - 1), last.question] : [];
    };
    return new Map(
      tasks.map(({ id, request }) => {
        const earlier = before(request, request.earlier?.length ?? 0);
        return [id, wholeQuestion({ question: request.question, earlier })];
      }),
    );
  }

  async among(caller: Principal, scope: string, taskIds: string[]): Promise<Set<string>> {
    if (taskIds.length === 0) return new Set();
    const readable = await this.where(caller, scope, sql`q.task_id = ANY(${taskIds})`);
    const rows = await this.db.rows<{ taskId: string }>(
      sql`SELECT task_id FROM asked_questions q WHERE ${readable}`,
    );
    return new Set(rows.map(({ taskId }) => taskId));
  }

  /** Returns the tasks' reports by task id, except those that the caller cannot read now. */
  async reportsOf(caller: Principal, tasks: Task[]): Promise<Map<string, Report>> {
    const refs = tasks.flatMap(({ projectId, id: taskId, artifactSha256: sha256 }) =>
      sha256 ? [{ projectId, taskId, sha256 }] : [],
    );
    const readings = [...(await this.reports.read(caller, refs))];
    return new Map(
      readings.flatMap(([id, reading]) =>
        reading.state === 'available' ? [[id, reading.report] as const] : [],
      ),
    );
  }

  /**
   * Returns, by task id, the earlier requests of these tasks' conversations, as far back as their
   * history goes.
   */
  private async followedBy(tasks: Task[]): Promise<Map<string, TaskRequest>> {
    const depth = tasks.reduce(
      (depth, { request }) => Math.max(depth, request.earlier?.length ?? 0),
      0,
    );
    const followed = new Map<string, TaskRequest>();
    let later = tasks;
    for (let step = 0; step < depth; step++) {
      later = await this.tasks.findMany(later.flatMap(({ request }) => request.followUpTo ?? []));
      for (const { id, request } of later) followed.set(id, request);
    }
    return followed;
  }

  /**
   * Returns the audiences that the caller may see. Many questions share one audience, so each is
   * checked once.
   */
  private async openAudiences(caller: Principal, condition: Sql): Promise<string[]> {
    const rows = await this.db.rows<{ audience: Audience }>(
      sql`SELECT DISTINCT audience FROM asked_questions q WHERE ${condition}`,
    );
    const inReach = rows
      .map(({ audience }) => audience)
      .filter(({ corpora }) =>
        hasScopes(
          caller,
          corpora.map(({ scope }) => scope),
        ),
      );
    const searched = inReach.flatMap(({ corpora }) => corpora);
    const listsOf = await readAccessLists(this.db, caller.projectId, searched);
    return inReach
      .filter((audience) => isOpenTo(clearanceOf(caller), audience, listsOf))
      .map((audience) => JSON.stringify(audience));
  }
}
