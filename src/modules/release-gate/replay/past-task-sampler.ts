import { Injectable } from '@nestjs/common';
import { type Queryable, sql } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import { allVersionsStored, DocumentAccess, type DocumentRef } from '../../corpus/index.js';
import { isRelease } from '../../policy/index.js';
import { documentsShownTo, latestTasks, type Task } from '../../tasks/index.js';
import type { CaseIdentity } from '../grading/case-result.js';

const TASKS_CONSIDERED = 5000;
const TASKS_PER_ROLE = 10;

export function asCase({ id, status }: Pick<Task, 'id' | 'status'>): CaseIdentity {
  const role = status === 'completed' ? 'old_success' : 'old_failure';
  return { caseId: id, role, severity: 'normal' };
}

/** Picks the tasks that a candidate must replay. */
@Injectable()
export class PastTaskSampler {
  constructor(private readonly access: DocumentAccess) {}

  /**
   * Picks the latest distinct questions that were answered, and that were not, from any project. It
   * skips a task whose release, corpus version or documents are gone, and a visitor's task, whose
   * replay would outlast its retention.
   */
  async latest(db: Queryable): Promise<CaseIdentity[]> {
    type Row = Pick<Task, 'id' | 'status'> & { caller: Principal; shown: DocumentRef[] };
    const rows = await db.rows<Row>(sql`
      WITH different AS (
        SELECT DISTINCT ON (project_id, request_sha256) id, status, caller
        FROM ${latestTasks(TASKS_CONSIDERED)} recent
        WHERE status IN ('completed', 'no_answer', 'failed') AND ${isRelease(sql`recent.release_id`)}
          AND ${allVersionsStored(sql`recent.corpora`)}
        ORDER BY project_id, request_sha256, id DESC),
      ranked AS (
        SELECT *, row_number() OVER (PARTITION BY status = 'completed' ORDER BY id DESC) AS place
        FROM different)
      SELECT id, status, caller, ${documentsShownTo(sql`ranked.id`)} AS shown
      FROM ranked WHERE place <= ${TASKS_PER_ROLE} ORDER BY id`);
    const replayable = [];
    for (const row of rows) {
      const withdrawn = await this.access.withdrawn(db, row.caller, row.shown);
      if (withdrawn.length === 0) replayable.push(asCase(row));
    }
    return replayable;
  }
}
