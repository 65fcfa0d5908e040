import { Injectable } from '@nestjs/common';
import { Database, type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { currentDocuments, type DocumentRef, LATEST_PUBLICATIONS } from '../../corpus/index.js';
import type { EmbeddingModel } from '../../policy/index.js';
import { coveredBy, MEMBER_LANGUAGE } from './document-languages.js';

export const LEASE_MS = 9000;

/** Stands for a space in the job that finds the languages of a scope's documents. */
export const LANGUAGES = 'languages';

/** One scope that lacks vectors of one space. */
export interface EmbeddingJob {
  projectId: string;
  scope: string;
  space: string;
  /** Its newest and its live corpus version: the job is to be done again when either changes. */
  target: string;
}

/** How a turn at a job ended. A problem is in words for the user. */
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

/**
 * Which scopes still need vectors. The lease only spares workers from paying twice for the same
 * chunks: two that overlap store the same rows.
 */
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

  async lease(tx: Transaction, { projectId, scope, space }: EmbeddingJob): Promise<boolean> {
    const taken = await tx.run(sql`
      INSERT INTO embedded_scopes AS e (project_id, scope, space, leased_until)
      VALUES (${projectId}, ${scope}, ${space}, now() + ${LEASE_MS} * interval '1 ms')
      ON CONFLICT (project_id, scope, space) DO UPDATE SET leased_until = excluded.leased_until
      WHERE e.leased_until < now()`);
    return taken > 0;
  }

  async renew(tx: Transaction, { projectId, scope, space }: EmbeddingJob): Promise<void> {
    await tx.run(sql`
      UPDATE embedded_scopes SET leased_until = now() + ${LEASE_MS} * interval '1 ms'
      WHERE (project_id, scope, space) = (${projectId}, ${scope}, ${space}) AND leased_until > now()`);
  }

  async release(tx: Transaction, job: EmbeddingJob, outcome: JobOutcome): Promise<void> {
    await tx.run(sql`
      UPDATE embedded_scopes SET leased_until = '-infinity',
        reached = ${outcome.complete ? job.target : null}, problem = ${outcome.problem ?? null}
      WHERE (project_id, scope, space) = (${job.projectId}, ${job.scope}, ${job.space})`);
  }

  withoutLanguage(job: EmbeddingJob): Promise<DocumentRef[]> {
    return this.documents(job, sql`${MEMBER_LANGUAGE} IS NULL`);
  }

  /** `isCovered` is null for a document that may need them, once its language is found. */
  withoutVectors(job: EmbeddingJob, model: EmbeddingModel) {
    const covered = coveredBy(model);
    const condition = sql`${covered} IS NOT FALSE AND m.chunks > ${vectorCount(job.space)}`;
    return this.documents<{ isCovered: true | null }>(job, condition, covered);
  }

  /** Of the newest and of the live version, newest first. */
  private documents<More>(job: EmbeddingJob, condition: Sql, covered = sql`true`) {
    return this.db.rows<DocumentRef & More>(sql`
      SELECT m.scope, m.document_id, m.document_version, ${covered} AS is_covered
      FROM ${currentDocuments(job)} m WHERE ${condition}
      ORDER BY m.added_in DESC, m.document_id`);
  }
}
