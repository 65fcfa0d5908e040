import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../../common/api/index.js';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import { PURGED_REPORTS } from '../../artifacts/index.js';
import { LASTING_REPORTS } from '../../tasks/index.js';
import {
  hasReceipt,
  hasTombstone,
  RECEIPT_STATES,
  type VaultListQuery,
} from '../../vault/index.js';
import { type CoverageView, GAP_KINDS, type GapView } from '../api/coverage.views.js';
import { isExcluded } from './exclusions.service.js';

/**
 * Selects every report that the database knows, by its task or its receipt, with its archival
 * status.
 */
function reportStatuses(projectId: string | null | undefined): Sql {
  return sql`
    SELECT task_id, project_id, refusal, CASE
      WHEN lacks_held_copy THEN
        CASE WHEN ${isExcluded(sql`known.task_id`)} THEN 'excluded' ELSE 'lost' END
      WHEN status IN ('archived', 'staged', 'withdrawn') THEN status
      WHEN ${hasTombstone(sql`known.task_id`)} OR EXISTS (
        SELECT FROM ${PURGED_REPORTS} purged WHERE purged.sha256 = known.sha256)
        THEN 'withdrawn'
      WHEN ${isExcluded(sql`known.task_id`)} THEN 'excluded'
      ELSE status END AS status
    FROM (
      SELECT task_id, project_id, sha256, status, refusal, lacks_held_copy FROM ${RECEIPT_STATES} report
      UNION ALL
      SELECT task_id, project_id, sha256, 'missing', NULL, false FROM ${LASTING_REPORTS} report
      WHERE NOT ${hasReceipt(sql`report.task_id`)}
    ) known WHERE project_id = coalesce(${projectId}, project_id)`;
}

/**
 * Counts and lists the reports that would not survive the loss of the database. It reads receipts,
 * not the vault.
 */
@Injectable()
export class CoverageService {
  constructor(private readonly db: Database) {}

  async summary(projectId?: string | null): Promise<CoverageView> {
    const counts = await this.db.rows<{ status: string; count: number }>(
      sql`SELECT status, count(*) FROM (${reportStatuses(projectId)}) reports GROUP BY status`,
    );
    const countOf = (status: string) => counts.find((row) => row.status === status)?.count ?? 0;
    return {
      complete: GAP_KINDS.every((kind) => countOf(kind) === 0),
      reports: counts.reduce((sum, { count }) => sum + count, 0),
      archived: countOf('archived'),
      withdrawn: countOf('withdrawn'),
      excluded: countOf('excluded'),
      staged: countOf('staged'),
      refused: countOf('refused'),
      lost: countOf('lost'),
      missing: countOf('missing'),
    };
  }

  /** Lists the reports that the vault does not have, oldest first. */
  gaps(query: VaultListQuery): Promise<Page<GapView>> {
    return readPage<GapView>(
      query,
      ({ taskId }) => taskId,
      (take, after = '') =>
        this.db.rows(sql`
          SELECT task_id, project_id, status, refusal ->> 'detail' AS detail
          FROM (${reportStatuses(query.projectId)}) reports
          WHERE status = ANY(${GAP_KINDS}) AND task_id > ${after} ORDER BY task_id LIMIT ${take}`),
    );
  }
}
