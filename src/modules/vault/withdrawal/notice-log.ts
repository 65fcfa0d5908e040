import { Injectable } from '@nestjs/common';
import { type Queryable, type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { defineTopic, Outbox } from '../../outbox/index.js';
import { NoticeRow } from '../entities/notice-row.entity.js';
import { inForce, type Notice, type NoticeKind, type NoticesInForce } from '../format/notices.js';
import { isWithdrawn } from './conditions.js';
import { requestPurge } from './purge-requests.js';

export const NOTICE_ADDED = defineTopic<{ id: string }>('vault.notice-added', 'vault');

/** The database's copy of the vault's tombstones and holds. A notice takes effect here first. */
@Injectable()
export class NoticeLog {
  constructor(private readonly outbox: Outbox) {}

  /** Stores a notice and applies it to receipts. Resolves to false if it was already stored. */
  async add(tx: Transaction, kind: NoticeKind, notice: Notice): Promise<boolean> {
    const { id, projectId, taskId, scope, documentId, erasures, reason, actor, at } = notice;
    await faultPoint('vault.before-notice', kind);
    const added = await tx.run(sql`
      INSERT INTO vault_notices
        (id, kind, project_id, task_id, scope, document_id, erasures, reason, actor, at)
      VALUES (${id}, ${kind}, ${projectId}, ${taskId}, ${scope}, ${documentId}, ${erasures},
        ${reason}, ${actor}, ${at})
      ON CONFLICT DO NOTHING`);
    if (added === 0) return false;
    if (kind === 'tombstones') {
      await tx.run(sql`
        UPDATE vault_receipts
        SET status = 'withdrawn', batch = CASE WHEN status = 'archived' THEN batch END
        WHERE status IN ('staged', 'archived', 'lost') AND ${receiptsNamedBy(notice)}
          AND ${isWithdrawn(sql`provenance`)}`);
    }
    // The purge also mirrors holds as the storage's locks.
    if (kind !== 'reinstatements') await requestPurge(tx, projectId);
    await this.outbox.send(tx, NOTICE_ADDED, { id });
    return true;
  }
}

export async function noticesInForce(db: Queryable, projectId: string): Promise<NoticesInForce> {
  const rows = await db.orm.findBy(NoticeRow, { projectId });
  const of = (kind: NoticeKind) => rows.filter((row) => row.kind === kind).map(noticeIn);
  return inForce({ tombstones: of('tombstones'), holds: of('holds'), releases: of('releases') });
}

/**
 * Converts a row to a notice. Fields are picked one by one, since the result is written to the
 * vault as it is.
 */
export function noticeIn(row: NoticeRow): Notice {
  const { id, projectId, taskId, scope, documentId, erasures, reason, actor, at } = row;
  return {
    id,
    projectId,
    taskId,
    scope,
    documentId,
    erasures,
    reason,
    actor,
    at: at.toISOString(),
  };
}

function receiptsNamedBy({ projectId, taskId, scope, documentId }: Notice): Sql {
  if (taskId !== null) return sql`task_id = ${taskId}`;
  const member = JSON.stringify([{ scope, documentId }]);
  return sql`project_id = ${projectId} AND provenance -> 'members' @> ${member}::jsonb`;
}
