import { Injectable } from '@nestjs/common';
import {
  Database,
  insertInto,
  rowsLike,
  type Sql,
  sql,
  batched,
  type Transaction,
} from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { hasTombstone } from '../vault/index.js';
import type { Artifact } from './entities/artifact.entity.js';
import { documentsQuotedIn } from './report-quotes.js';
import type { Report } from './report.js';

export type StoredArtifact = Pick<Artifact, 'sha256' | 'bytes' | 'purgedAt'>;

/** `withdrawn` if an operator has given the report a tombstone of its own. */
export type RequestedArtifact = StoredArtifact & { withdrawn: boolean };

export interface ProjectReport {
  projectId: string;
  report: Report;
}

/** A condition on a report's task and run, such as that the run still holds its lease. */
type Fence = (owner: { id: Sql; runId: Sql }) => Sql;

/** Reports by content, in Postgres, so that several machines need no shared disk. */
@Injectable()
export class ArtifactStore {
  readonly ofRun = batched(async (runIds: readonly string[]) => {
    const rows = await this.db.rows<StoredArtifact & { runId: string }>(sql`
      SELECT run_id, sha256, bytes, purged_at FROM artifacts WHERE run_id = ANY(${runIds})`);
    return runIds.map((wanted) => rows.find(({ runId }) => runId === wanted));
  });

  constructor(private readonly db: Database) {}

  /**
   * Stores each report for which `fence` is true. If a run has stored a report already, that one is
   * kept.
   */
  async write(tx: Transaction, reports: readonly ProjectReport[], fence: Fence): Promise<void> {
    const written = reports.map((it) => ({ ...it, bytes: Buffer.from(JSON.stringify(it.report)) }));
    await tx.run(insertion(written, fence({ id: sql`given.task_id`, runId: sql`given.run_id` })));
  }

  async byHash(hashes: string[]): Promise<Map<string, RequestedArtifact>> {
    const rows = await this.db.rows<RequestedArtifact>(sql`
      SELECT sha256, bytes, purged_at, ${hasTombstone(sql`artifacts.task_id`)} AS withdrawn
      FROM artifacts WHERE sha256 = ANY(${hashes})`);
    return new Map(rows.map((row) => [row.sha256, row]));
  }

  /** Those of `hashes` that are missing or altered. The bytes do not leave the database. */
  async damagedAmong(hashes: string[]): Promise<Set<string>> {
    const rows = await this.db.rows<{ wanted: string }>(sql`
      SELECT wanted FROM unnest(${hashes}::text[]) AS wanted
      WHERE NOT EXISTS (
        SELECT FROM artifacts
        WHERE sha256 = wanted AND (purged_at IS NOT NULL OR encode(sha256(bytes), 'hex') = wanted))`);
    return new Set(rows.map(({ wanted }) => wanted));
  }

  /** Restores a damaged artifact from an intact copy of its bytes. */
  async restore(tx: Transaction, projectId: string, bytes: Buffer): Promise<void> {
    const report = JSON.parse(bytes.toString()) as Report;
    await tx.run(sql`DELETE FROM artifacts WHERE run_id = ${report.runId} AND purged_at IS NULL`);
    await tx.run(insertion([{ projectId, report, bytes }], sql`true`));
  }

  /** For runs that ended without committing their artifact, and for tasks that are removed. */
  async discard(tx: Transaction, runIds: string[]): Promise<void> {
    await tx.run(sql`
      WITH quoted AS (DELETE FROM artifact_documents WHERE run_id = ANY(${runIds}))
      DELETE FROM artifacts WHERE run_id = ANY(${runIds})`);
  }

  /** Deletes the bytes and keeps the hash. Resolves to the tasks whose report went just now. */
  async purge(tx: Transaction, runIds: string[]): Promise<string[]> {
    const rows = await tx.rows<{ taskId: string }>(sql`
      UPDATE artifacts SET bytes = NULL, purged_at = now()
      WHERE run_id = ANY(${runIds}) AND purged_at IS NULL RETURNING task_id`);
    return rows.map(({ taskId }) => taskId);
  }
}

function insertion(written: (ProjectReport & { bytes: Buffer })[], condition: Sql): Sql {
  const artifacts = written.map(({ projectId, report: { runId, taskId }, bytes }) => ({
    sha256: sha256(bytes),
    runId,
    taskId,
    projectId,
    bytes,
  }));
  const documents = written.flatMap(({ report }) =>
    documentsQuotedIn(report).map(({ scope, documentId, documentVersion }) => ({
      runId: report.runId,
      scope,
      documentId,
      documentVersion,
      cited: report.claims.length > 0,
    })),
  );
  return sql`
    WITH written AS (
      ${insertInto('artifacts', artifacts)} WHERE ${condition}
      ON CONFLICT DO NOTHING RETURNING run_id, task_id, project_id)
    INSERT INTO artifact_documents (run_id, task_id, project_id, scope, document_id, document_version, cited)
    SELECT run_id, written.task_id, written.project_id, scope, document_id, document_version, cited
    FROM written JOIN ${rowsLike('artifact_documents', documents)} quoted USING (run_id)
    ON CONFLICT DO NOTHING`;
}
