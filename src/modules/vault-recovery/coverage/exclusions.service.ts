import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { type Page, readPage } from '../../../common/api/index.js';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import { ENDED_TASKS } from '../../tasks/index.js';
import { RECEIPT_STATES, type VaultListQuery } from '../../vault/index.js';
import type { ExcludeTaskInput } from '../api/coverage.inputs.js';
import { Exclusion } from '../entities/exclusion.entity.js';

export function isExcluded(taskId: Sql): Sql {
  return sql`EXISTS (
    SELECT FROM vault_exclusions x WHERE x.task_id = ${taskId} AND x.expires_at > now())`;
}

/** Records and lists approvals for a report to have no copy in the vault. */
@Injectable()
export class ExclusionsService {
  constructor(
    private readonly db: Database,
    private readonly audit: AuditLog,
  ) {}

  /** Records an exclusion in place of the task's earlier one, which stays in the audit log. */
  exclude({ subject: actor }: Principal, input: ExcludeTaskInput): Promise<Exclusion> {
    const { taskId, reason, approver, expiresAt } = input;
    return this.db.transaction(async (tx) => {
      const exclusion = await tx.maybe<Exclusion>(sql`
        INSERT INTO vault_exclusions (task_id, project_id, reason, approver, expires_at, created_by)
        SELECT ${taskId}, project_id, ${reason}, ${approver}, ${expiresAt}, ${actor} FROM (
          SELECT project_id FROM ${ENDED_TASKS} task WHERE id = ${taskId} AND purpose = 'live'
          UNION SELECT project_id FROM ${RECEIPT_STATES} report WHERE task_id = ${taskId}
        ) ended
        ON CONFLICT (task_id) DO UPDATE
          SET reason = excluded.reason, approver = excluded.approver,
            expires_at = excluded.expires_at, created_by = excluded.created_by, created_at = now()
        RETURNING task_id, project_id, reason, approver, expires_at, created_by, created_at`);
      if (!exclusion) {
        const detail = 'No task with that id has ended. GET /v1/vault/gaps lists what to exclude.';
        throw Problem.notFound('TASK_NOT_FOUND', detail);
      }
      await this.audit.record(tx, {
        projectId: exclusion.projectId,
        actor,
        action: 'report.excluded',
        resource: taskId,
        details: { reason, approver, expiresAt },
      });
      return exclusion;
    });
  }

  /** Lists exclusions, including expired ones. */
  list(query: VaultListQuery): Promise<Page<Exclusion>> {
    const { projectId } = query;
    return readPage(
      query,
      ({ taskId }) => taskId,
      (take, after = '') =>
        this.db.orm.find(Exclusion, {
          where: { taskId: MoreThan(after), ...(projectId && { projectId }) },
          order: { taskId: 'ASC' },
          take,
        }),
    );
  }
}
