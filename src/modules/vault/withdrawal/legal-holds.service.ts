import { Injectable } from '@nestjs/common';
import { type Page, readPage } from '../../../common/api/index.js';
import { Database, sql } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import { Problem } from '../../../common/problem.js';
import { AuditLog } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import type { PlaceHoldInput, VaultListQuery } from '../api/vault.inputs.js';
import type { HoldView } from '../api/vault.views.js';
import { NoticeRow } from '../entities/notice-row.entity.js';
import { noticeIn, NoticeLog } from './notice-log.js';
import { NoticeTargetResolver } from './notice-target-resolver.js';

const HOLDS = sql`
  SELECT h.id AS hold_id, h.project_id, h.task_id, h.scope, h.document_id, h.reason,
    h.actor AS placed_by, h.at AS placed_at, h.written_at, r.actor AS released_by, r.at AS released_at
  FROM vault_notices h LEFT JOIN vault_notices r ON r.id = h.id AND r.kind = 'releases'
  WHERE h.kind = 'holds'`;

/** Places, releases and lists legal holds. A hold delays purges, and never a withdrawal. */
@Injectable()
export class LegalHoldsService {
  constructor(
    private readonly db: Database,
    private readonly log: NoticeLog,
    private readonly targets: NoticeTargetResolver,
    private readonly audit: AuditLog,
  ) {}

  async place(caller: Principal, input: PlaceHoldInput): Promise<HoldView> {
    const target = await this.targets.resolve(caller, input);
    const { subject: actor } = caller;
    const id = newId('hold');
    const at = new Date().toISOString();
    const hold = { id, ...target, erasures: null, reason: input.reason, actor, at };
    const { projectId, ...details } = target;
    await this.db.transaction(async (tx) => {
      await this.log.add(tx, 'holds', hold);
      const action = 'hold.placed';
      await this.audit.record(tx, { projectId, actor, action, resource: id, details });
    });
    return this.get(id);
  }

  /** Releasing again changes nothing. */
  async release({ subject: actor }: Principal, id: string): Promise<HoldView> {
    await this.db.transaction(async (tx) => {
      const hold = await tx.orm.findOneBy(NoticeRow, { id, kind: 'holds' });
      if (!hold) {
        throw Problem.notFound(
          'HOLD_NOT_FOUND',
          'No hold has that id. GET /v1/vault/holds lists them.',
        );
      }
      const release = { ...noticeIn(hold), reason: null, actor, at: new Date().toISOString() };
      if (!(await this.log.add(tx, 'releases', release))) return;
      const { projectId } = hold;
      await this.audit.record(tx, { projectId, actor, action: 'hold.released', resource: id });
    });
    return this.get(id);
  }

  list(query: VaultListQuery): Promise<Page<HoldView>> {
    return readPage(
      query,
      ({ holdId }) => holdId,
      (take, after = '') =>
        this.db.rows<HoldView>(sql`
          ${HOLDS} AND h.id > ${after} AND h.project_id = coalesce(${query.projectId}, h.project_id)
          ORDER BY h.id LIMIT ${take}`),
    );
  }

  private get(id: string): Promise<HoldView> {
    return this.db.one(sql`${HOLDS} AND h.id = ${id}`);
  }
}
