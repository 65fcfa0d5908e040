import { type Queryable, type Sql, sql } from '../../common/database/index.js';
import { CorpusReferences, type CorpusReferrer, type PinnedCorpus } from '../corpus/index.js';

/**
 * `created` selects new tasks. Rows are inserted in sorted order, so that two batches cannot
 * deadlock.
 */
export function pinInsertion(created: Sql): Sql {
  return sql`
    INSERT INTO pinned_corpora (project_id, scope, version, first_task_id)
    SELECT project_id, scope, version, min(id)
    FROM ${created}, jsonb_to_recordset(corpora) AS pinned (scope text, version text)
    GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
    ON CONFLICT DO NOTHING`;
}

/** A task keeps its corpus versions for as long as it is stored, so that it can be replayed. */
@CorpusReferences()
export class PinnedCorpora implements CorpusReferrer {
  corpusVersionsInUse(
    db: Queryable,
    projectId: string,
    candidates: PinnedCorpus[],
  ): Promise<PinnedCorpus[]> {
    return db.rows<PinnedCorpus>(sql`
      SELECT scope, version
      FROM jsonb_to_recordset(${JSON.stringify(candidates)}) AS candidate (scope text, version text)
      JOIN pinned_corpora pin USING (scope, version)
      WHERE pin.project_id = ${projectId} AND (
        EXISTS (SELECT FROM tasks WHERE id = first_task_id) OR EXISTS (
          SELECT FROM tasks WHERE project_id = pin.project_id
            AND corpora @> jsonb_build_array(jsonb_build_object('scope', pin.scope, 'version', pin.version))))`);
  }
}
