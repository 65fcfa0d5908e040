import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { ArtifactStore, type Report } from '../artifacts/index.js';
import { LiveDocuments } from '../corpus/index.js';
import { envelope, Outbox } from '../outbox/index.js';
import { TASK_REQUESTS, TaskRows } from '../tasks/index.js';
import { type Freshness, FreshnessChecker, type StoredReport } from './freshness-checker.js';
import { REPORT_STALE } from './topics.js';

const BATCH_SIZE = 100;

type Result = Freshness & { taskId: string };

/**
 * Marks reports as stale or fresh, and is the only writer of `stale_reports`. It always compares
 * with the live versions, so reviews may be repeated or run in any order.
 */
@Injectable()
export class StaleReportMarker {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskRows,
    private readonly artifacts: ArtifactStore,
    private readonly freshness: FreshnessChecker,
    private readonly live: LiveDocuments,
    private readonly outbox: Outbox,
  ) {}

  async review(projectId: string, taskIds: string[], stopping?: AbortSignal): Promise<void> {
    for (let start = 0; start < taskIds.length;) {
      stopping?.throwIfAborted();
      const batch = taskIds.slice(start, start + BATCH_SIZE);
      const reports = await this.read(batch);
      const compared = await this.freshness.check(projectId, reports);
      const results = compared.map((freshness, at) => ({
        ...freshness,
        taskId: reports[at]?.report.taskId ?? '',
      }));
      if (await this.db.transaction((tx) => this.write(tx, projectId, results)))
        start += BATCH_SIZE;
    }
  }

  /** Reads the tasks' reports, except those that were purged or are damaged. */
  private async read(taskIds: string[]): Promise<StoredReport[]> {
    const tasks = await this.tasks.findMany(taskIds);
    const stored = await this.artifacts.byHash(
      tasks.flatMap(({ artifactSha256 }) => artifactSha256 ?? []),
    );
    return tasks.flatMap(({ artifactSha256, corpora }) => {
      const bytes = stored.get(artifactSha256 ?? '')?.bytes;
      return bytes && sha256(bytes) === artifactSha256
        ? [{ report: JSON.parse(bytes.toString()) as Report, corpora }]
        : [];
    });
  }

  /** Writes nothing and resolves to false if another version went live during the comparison. */
  private async write(tx: Transaction, projectId: string, results: Result[]): Promise<boolean> {
    await tx.run(
      sql`SELECT pg_advisory_xact_lock(hashtextextended(${`freshness:${projectId}`}, 0))`,
    );
    const compared = results.flatMap(({ corpora }) => corpora);
    const live = await this.live.versions(
      projectId,
      compared.map(({ scope }) => scope),
      tx,
    );
    if (!compared.every(({ version }) => live.some((corpus) => corpus.version === version)))
      return false;

    const idsOf = (isStale: boolean) =>
      results.filter(({ stale }) => stale === isStale).map(({ taskId }) => taskId);
    const moves = results.flatMap(({ taskId, citations }) =>
      citations.flatMap(({ before, after }) =>
        after && after.documentId !== before.documentId
          ? [{ taskId, scope: after.scope, documentId: after.documentId }]
          : [],
      ),
    );
    const marked = await tx.rows<{ taskId: string }>(sql`
      WITH fresh AS (DELETE FROM stale_reports WHERE task_id = ANY(${idsOf(false)})),
      moved AS (
        INSERT INTO moved_quotes (project_id, scope, document_id, task_id)
        SELECT ${projectId}, scope, "documentId", "taskId"
        FROM jsonb_to_recordset(${JSON.stringify(moves)}) AS move ("taskId" text, scope text, "documentId" text)
        ON CONFLICT DO NOTHING)
      INSERT INTO stale_reports (task_id, project_id)
      SELECT id, project_id FROM ${TASK_REQUESTS} asked WHERE id = ANY(${idsOf(true)})
      ON CONFLICT DO NOTHING RETURNING task_id`);

    const messages = results
      .filter(({ taskId }) => marked.some((mark) => mark.taskId === taskId))
      .map(({ taskId, corpusVersion }) =>
        envelope(REPORT_STALE, { projectId, taskId, corpusVersion }),
      );
    await this.outbox.sendAll(tx, messages);
    return true;
  }
}
