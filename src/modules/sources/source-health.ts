import { type Queryable, sql } from '../../common/database/index.js';
import { VERSION_OUTCOMES } from '../corpus/index.js';

export const SOURCE_STATUSES = [
  'ok',
  'failed',
  'blocked',
  'needs_confirmation',
  'paused',
  'new',
] as const;

export interface SourceHealth {
  status: (typeof SOURCE_STATUSES)[number];
  sources: number;
  /** Files that the last sync of each could not read. */
  failedFiles: number;
}

/** All sources of the instance, counted by how their last sync ended. */
export function readSourceHealth(db: Queryable): Promise<SourceHealth[]> {
  return db.rows(sql`
    SELECT CASE WHEN s.paused THEN 'paused' WHEN v.blocked_reason IS NOT NULL THEN 'blocked'
        WHEN last.status = 'succeeded' THEN 'ok'
        ELSE coalesce(last.status, 'new') END AS status,
      count(*) AS sources, coalesce(sum((last.counts->>'failed')::integer), 0) AS failed_files
    FROM sources s LEFT JOIN LATERAL (
      SELECT status, counts, corpus_version FROM ingestions
      WHERE source_id = s.id AND finished_at IS NOT NULL AND status <> 'cancelled'
      ORDER BY id DESC LIMIT 1
    ) last ON true
    LEFT JOIN ${VERSION_OUTCOMES} v ON v.version = last.corpus_version
    GROUP BY 1`);
}
