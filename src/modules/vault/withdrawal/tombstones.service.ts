import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../../common/api/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import type { VaultListQuery, WithdrawReportInput } from '../api/vault.inputs.js';
import type { TombstoneView } from '../api/vault.views.js';
import { tombstoneIdOf } from '../format/notices.js';
import { NoticeLog } from './notice-log.js';
import { NoticeTargetResolver } from './notice-target-resolver.js';

const TOMBSTONES = sql`
  SELECT id AS tombstone_id, project_id, task_id, scope, document_id, reason,
    actor AS created_by, at AS created_at, written_at
  FROM vault_notices WHERE kind = 'tombstones'`;

/** Withdraws single reports, and lists tombstones. */
@Injectable()
export class TombstonesService {
  constructor(
    private readonly db: Database,
    private readonly log: NoticeLog,
    private readonly targets: NoticeTargetResolver,
    private readonly audit: AuditLog,
  ) {}

  /** Withdraws one report for good. */
  async withdraw(caller: Principal, input: WithdrawReportInput): Promise<TombstoneView> {
    const target = await this.targets.resolve(caller, input);
    const { projectId } = target;
    const { taskId, reason } = input;
    const { subject: actor } = caller;
    const id = tombstoneIdOf(projectId, taskId);
    const tombstone = {
      id,
      ...target,
      erasures: null,
      reason,
      actor,
      at: new Date().toISOString(),
    };
    await this.db.transaction(async (tx) => {
      if (!(await this.log.add(tx, 'tombstones', tombstone))) return;
      const action = 'report.withdrawn';
      await this.audit.record(tx, { projectId, actor, action, resource: taskId });
    });
    return this.db.one(sql`${TOMBSTONES} AND id = ${id}`);
  }

  list(query: VaultListQuery): Promise<Page<TombstoneView>> {
    return readPage(
      query,
      ({ tombstoneId }) => tombstoneId,
      (take, after = '') =>
        this.db.rows<TombstoneView>(sql`
          ${TOMBSTONES} AND id > ${after} AND project_id = coalesce(${query.projectId}, project_id)
          ORDER BY id LIMIT ${take}`),
    );
  }
}
