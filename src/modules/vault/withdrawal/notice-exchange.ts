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
import { RevocationExchange } from './revocation-exchange.js';

/** Keeps the notices of the database and of the vault the same, so that either can be lost. */
@Injectable()
export class NoticeExchange {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly log: NoticeLog,
    private readonly erasures: ErasureService,
    private readonly revocations: RevocationExchange,
    private readonly discovery: DiscoveryService,
  ) {}

  async writeOut(): Promise<void> {
    for (const row of await this.inWritingOrder(sql`written_at IS NULL`)) await this.write(row);
    await this.revocations.writeOut();
  }

  /** Gives erasures and reinstatements their notices now, where a worker would do it later. */
  async addMissingErasures(): Promise<void> {
    const lacks = (kind: NoticeKind) => sql`NOT EXISTS (
      SELECT FROM vault_notices n WHERE (n.kind, n.project_id, n.scope, n.document_id, n.erasures)
        = (${kind}, e.project_id, e.scope, e.document_id, e.erasures))`;
    const add = (kind: NoticeKind, notice: Notice) =>
      this.db.transaction((tx) => this.log.add(tx, kind, notice));
    for (const it of await tombstonesWhere(this.db, lacks('tombstones'))) {
      await add('tombstones', documentNotice(it, it.erasedBy, it.erasedAt.toISOString()));
    }
    const reinstated = sql`e.reinstated_at IS NOT NULL AND ${lacks('reinstatements')}`;
    for (const it of await tombstonesWhere(this.db, reinstated)) {
      const at = (it.reinstatedAt ?? it.erasedAt).toISOString();
      await add('reinstatements', documentNotice(it, SYSTEM_ACTOR, at));
    }
  }

  /** Applies the notices and revocations that the database does not know. Resolves to how many there were. */
  async takeIn(): Promise<number> {
    const vault = await this.connection.confirmed();
    let taken = await this.revocations.takeIn(RevocationReplayer.find(this.discovery));
    for (const project of await vault.projects()) {
      for (const kind of NOTICE_KINDS) {
        for (const name of await this.unknownNames(project, kind)) {
          const notice = await project.noticeToApply(kind, name);
          if (notice && (await this.apply(kind, notice))) taken++;
        }
      }
    }
    return taken;
  }

  /** Writes again those that the vault has lost or damaged, and resolves to their ids. */
  async mend(): Promise<string[]> {
    const vault = await this.connection.confirmed();
    const mended: string[] = [];
    for (const row of await this.inWritingOrder(sql`true`)) {
      const project = await vault.project(row.projectId);
      if (!(await damageOf(project.readNotice(row.kind, project.nameOf(row.id))))) continue;
      await this.write(row);
      if (!row.writtenAt) continue;
      // A vault that was put back from an old copy also has the blobs that this notice removed.
      await this.db.statement((tx) => requestPurge(tx, row.projectId));
      mended.push(row.id);
    }
    return mended;
  }

  /**
   * A reinstatement waits for its tombstone, whose message may come later. Alone in the vault, it
   * would lift the next erasure by a database that had lost both, which gets the same id.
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
    const project = await (await this.connection.confirmed()).project(row.projectId);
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

  /** The corpus goes first: once the notice is known, it is not looked at again. */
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
