import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql, type Transaction } from '../../common/database/index.js';
import { sha256 } from '../../common/hashing.js';
import { hasTombstone } from '../vault/index.js';
import type { Artifact } from './entities/artifact.entity.js';
import { documentsQuotedIn } from './report-quotes.js';
import type { Report } from './report.js';

export type StoredArtifact = Pick<Artifact, 'sha256' | 'bytes' | 'purgedAt'>;

/** `withdrawn` if an operator has given the report a tombstone of its own. */
export type RequestedArtifact = StoredArtifact & { withdrawn: boolean };

/** Reports by content, in Postgres, so that several machines need no shared disk. */
@Injectable()
export class ArtifactStore {
  constructor(private readonly db: Database) {}

  /** Stores the report if `fence` holds. A run that has written one already keeps that one. */
  async write(tx: Transaction, projectId: string, report: Report, fence: Sql): Promise<void> {
    const bytes = Buffer.from(JSON.stringify(report));
    await tx.run(this.insertion(projectId, report, bytes, fence));
  }

  ofRun(runId: string): Promise<StoredArtifact | undefined> {
    return this.db.maybe(
      sql`SELECT sha256, bytes, purged_at FROM artifacts WHERE run_id = ${runId}`,
    );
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

  /** Puts back a damaged artifact from an intact copy of its bytes. */
  async restore(tx: Transaction, projectId: string, bytes: Buffer): Promise<void> {
    const report = JSON.parse(bytes.toString()) as Report;
    await tx.run(sql`DELETE FROM artifacts WHERE run_id = ${report.runId} AND purged_at IS NULL`);
    await tx.run(this.insertion(projectId, report, bytes, sql`true`));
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

  private insertion(projectId: string, report: Report, bytes: Buffer, fence: Sql): Sql {
    const { runId, taskId, claims } = report;
    return sql`
      WITH written AS (
        INSERT INTO artifacts (sha256, run_id, task_id, project_id, bytes)
        SELECT ${sha256(bytes)}, ${runId}, ${taskId}, ${projectId}, ${bytes} WHERE ${fence}
        ON CONFLICT DO NOTHING RETURNING run_id, task_id, project_id)
      INSERT INTO artifact_documents (run_id, task_id, project_id, scope, document_id, document_version, cited)
      SELECT run_id, task_id, project_id, scope, "documentId", "documentVersion", ${claims.length > 0}
      FROM written, jsonb_to_recordset(${JSON.stringify(documentsQuotedIn(report))})
        AS quoted (scope text, "documentId" text, "documentVersion" text)
      ON CONFLICT DO NOTHING`;
  }
}
