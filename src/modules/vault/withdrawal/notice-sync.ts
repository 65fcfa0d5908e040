import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Database, type Sql, sql } from '../../../common/database/index.js';
import { RevocationReplayer, SYSTEM_ACTOR } from '../../audit/index.js';
import { ErasureService, tombstonesWhere } from '../../corpus/index.js';
import type { NoticeRow } from '../entities/notice-row.entity.js';
import { documentNotice, type Notice, NOTICE_KINDS, type NoticeKind } from '../format/notices.js';
import type { ProjectVault } from '../format/project-vault.js';
import { damageOf } from '../format/sealed-store.js';
import { VaultConnection } from '../vault-connection.js';
import { noticeIn, NoticeLog } from './notice-log.js';
import { requestPurge } from './purge-requests.js';
import { RevocationSync } from './revocation-sync.js';

/**
 * Synchronises notices and revocations between the database and the vault, so that either can be
 * lost.
 */
@Injectable()
export class NoticeSync {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly log: NoticeLog,
    private readonly erasures: ErasureService,
    private readonly revocations: RevocationSync,
    private readonly discovery: DiscoveryService,
  ) {}

  /** Writes to the vault the notices and revocations that it does not have yet. */
  async push(): Promise<void> {
    for (const row of await this.inWritingOrder(sql`written_at IS NULL`)) await this.write(row);
    await this.revocations.push();
  }

  /**
   * Adds the notices of erasures and reinstatements whose outbox messages no worker has handled
   * yet.
   */
  async addMissingErasures(): Promise<void> {
    const hasNoNotice = (kind: NoticeKind) => sql`NOT EXISTS (
      SELECT FROM vault_notices n WHERE (n.kind, n.project_id, n.scope, n.document_id, n.erasures)
        = (${kind}, e.project_id, e.scope, e.document_id, e.erasures))`;
    const add = (kind: NoticeKind, notice: Notice) =>
      this.db.transaction((tx) => this.log.add(tx, kind, notice));
    for (const erasure of await tombstonesWhere(this.db, hasNoNotice('tombstones'))) {
      await add(
        'tombstones',
        documentNotice(erasure, erasure.erasedBy, erasure.erasedAt.toISOString()),
      );
    }
    const reinstated = sql`e.reinstated_at IS NOT NULL AND ${hasNoNotice('reinstatements')}`;
    for (const erasure of await tombstonesWhere(this.db, reinstated)) {
      const at = (erasure.reinstatedAt ?? erasure.erasedAt).toISOString();
      await add('reinstatements', documentNotice(erasure, SYSTEM_ACTOR, at));
    }
  }

  /**
   * Applies the vault's notices and revocations that the database does not know, and resolves to
   * their number.
   */
  async pull(): Promise<number> {
    const vault = await this.connection.openVerified();
    let applied = await this.revocations.pull(RevocationReplayer.find(this.discovery));
    for (const project of await vault.projects()) {
      for (const kind of NOTICE_KINDS) {
        for (const name of await this.unknownNames(project, kind)) {
          const notice = await project.noticeToApply(kind, name);
          if (notice && (await this.apply(kind, notice))) applied++;
        }
      }
    }
    return applied;
  }

  /** Rewrites the notices that are missing or damaged in the vault, and resolves to their ids. */
  async repair(): Promise<string[]> {
    const vault = await this.connection.openVerified();
    const repaired: string[] = [];
    for (const row of await this.inWritingOrder(sql`true`)) {
      const project = await vault.project(row.projectId);
      if (!(await damageOf(project.readNotice(row.kind, project.nameOf(row.id))))) continue;
      await this.write(row);
      if (!row.writtenAt) continue;
      // A vault that was restored from an old copy also has the blobs that this notice removed.
      await this.db.statement((tx) => requestPurge(tx, row.projectId));
      repaired.push(row.id);
    }
    return repaired;
  }

  /**
   * Selects notices in the order in which they must be written. A reinstatement waits for its
   * tombstone, whose message may come later. Alone in the vault, it would cancel the next erasure
   * by a database that had lost both, which gets the same id.
   */
  private inWritingOrder(condition: Sql): Promise<NoticeRow[]> {
    return this.db.rows(sql`
      SELECT id, kind, project_id, task_id, scope, document_id, erasures, reason, actor, at, written_at
      FROM vault_notices n
      WHERE ${condition} AND (kind <> 'reinstatements'
        OR EXISTS (SELECT FROM vault_notices WHERE (id, kind) = (n.id, 'tombstones')))
      ORDER BY array_position(${NOTICE_KINDS}::text[], kind), id`);
  }

  private async write(row: NoticeRow): Promise<void> {
    const project = await (await this.connection.openVerified()).project(row.projectId);
    await project.writeNotice(row.kind, noticeIn(row));
    await this.db.statement((tx) =>
      tx.run(
        sql`UPDATE vault_notices SET written_at = now() WHERE (id, kind) = (${row.id}, ${row.kind})`,
      ),
    );
  }

  private async unknownNames(project: ProjectVault, kind: NoticeKind): Promise<string[]> {
    const names = await project.list(kind);
    if (names.length === 0) return [];
    const rows = await this.db.rows<{ id: string }>(
      sql`SELECT id FROM vault_notices WHERE project_id = ${project.projectId} AND kind = ${kind}`,
    );
    const known = new Set(rows.map(({ id }) => project.nameOf(id)));
    return names.filter((name) => !known.has(name));
  }

  /**
   * Applies a notice to the corpus before storing it, because a stored notice is never applied
   * again.
   */
  private async apply(kind: NoticeKind, notice: Notice): Promise<boolean> {
    const { projectId, scope, documentId, erasures, actor, at } = notice;
    if (scope !== null && documentId !== null && erasures !== null) {
      const erasure = { projectId, scope, documentId, erasures };
      await (kind === 'reinstatements'
        ? this.erasures.reapplyReinstatement({ ...erasure, reinstatedBy: actor, reinstatedAt: at })
        : this.erasures.reapply({ ...erasure, erasedBy: actor, erasedAt: at }));
    }
    return this.db.transaction((tx) => this.log.add(tx, kind, notice));
  }
}
