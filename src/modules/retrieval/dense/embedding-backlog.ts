import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { currentDocuments, type DocumentRef, LATEST_PUBLICATIONS } from '../../corpus/index.js';
import type { EmbeddingModel } from '../../policy/index.js';
import { coveredBy, MEMBER_LANGUAGE } from './document-languages.js';

/** The `space` of the job that detects the languages of a scope's documents. */
export const LANGUAGES = 'languages';

/** One scope that lacks vectors of one space. */
export interface EmbeddingJob {
  projectId: string;
  scope: string;
  space: string;
  /** Names the scope's newest and live corpus versions. The job is due again when either changes. */
  target: string;
}

/** How one turn at a job ended. `problem` is shown to users. */
export interface JobOutcome {
  complete: boolean;
  problem?: string;
}

/** The number of vectors that the document version in the row `m` has in a space. */
export function vectorCount(space: string): Sql {
  return sql`(
    SELECT count(*) FROM chunk_vectors c
    WHERE (c.document_version, c.space) = (m.document_version, ${space}))`;
}

/** Which scopes and documents still need vectors. Any number of workers may work on one job. */
@Injectable()
export class EmbeddingBacklog {
  constructor(private readonly db: Database) {}

  jobs(space: string): Promise<EmbeddingJob[]> {
    return this.db.rows(sql`
      SELECT s.project_id, s.scope, ${space}::text AS space, now.target
      FROM ${LATEST_PUBLICATIONS} s
      CROSS JOIN LATERAL (SELECT concat(s.newest_number, ' ', s.live_version) AS target) now
      LEFT JOIN embedded_scopes e ON (e.project_id, e.scope, e.space) = (s.project_id, s.scope, ${space})
      WHERE e.reached IS DISTINCT FROM now.target
      ORDER BY s.published_at DESC`);
  }

  /** The job has a row before it has vectors, since `UnusedVectorsScan` finds spaces by their rows. */
  async start(tx: Transaction, { projectId, scope, space }: EmbeddingJob): Promise<void> {
    await tx.run(sql`
      INSERT INTO embedded_scopes (project_id, scope, space)
      VALUES (${projectId}, ${scope}, ${space}) ON CONFLICT DO NOTHING`);
  }

  /** A job that another worker has completed in the meantime stays complete. */
  async record(tx: Transaction, job: EmbeddingJob, outcome: JobOutcome): Promise<void> {
    await tx.run(sql`
      UPDATE embedded_scopes
      SET reached = ${outcome.complete ? job.target : null}, problem = ${outcome.problem ?? null}
      WHERE (project_id, scope, space) = (${job.projectId}, ${job.scope}, ${job.space})
        AND reached IS DISTINCT FROM ${job.target}`);
  }

  withoutLanguage(job: EmbeddingJob): Promise<DocumentRef[]> {
    return this.documents(job, sql`${MEMBER_LANGUAGE} IS NULL`);
  }

  /** `isCovered` is null for a document whose language has not been detected yet. */
  withoutVectors(job: EmbeddingJob, model: EmbeddingModel) {
    const covered = coveredBy(model);
    const condition = sql`${covered} IS NOT FALSE AND m.chunks > ${vectorCount(job.space)}`;
    return this.documents<{ isCovered: true | null }>(job, condition, covered);
  }

  /** Of the newest and the live version, newest first. Ties are shuffled, so that workers seldom meet. */
  private documents<More>(job: EmbeddingJob, condition: Sql, covered = sql`true`) {
    return this.db.rows<DocumentRef & More>(sql`
      SELECT m.scope, m.document_id, m.document_version, ${covered} AS is_covered
      FROM ${currentDocuments(job)} m WHERE ${condition}
      ORDER BY m.added_in DESC, random()`);
  }
}
