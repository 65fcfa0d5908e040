import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { sha256 } from '../../../common/hashing.js';
import { textsEvenIfErased } from '../../corpus/index.js';
import type { Contents } from '../format/blobs.js';
import { manifestOf, type Provenance, sourcesOf } from '../format/manifest.js';
import { VaultConnection } from '../vault-connection.js';
import { NoticeSync } from './notice-sync.js';
import { requestPurge } from './purge-requests.js';

/**
 * Archives a withdrawn report that a hold keeps and the vault lacks. It bypasses staging, which
 * takes no withdrawn report, and checks the bytes against the receipt's hashes.
 */
@Injectable()
export class HeldReportArchiver {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly notices: NoticeSync,
  ) {}

  /**
   * Resolves to false if the database no longer has the report or one of its sources.
   * `storedReport` reads a report that is not staged.
   */
  async archive(
    taskId: string,
    storedReport: (sha256: string) => Promise<Buffer | null>,
  ): Promise<boolean> {
    const { provenance, stagedReport } = await this.db.one<{
      provenance: Provenance;
      stagedReport: Buffer | null;
    }>(sql`SELECT provenance, staged_report FROM vault_receipts WHERE task_id = ${taskId}`);
    const { projectId, members } = provenance;
    const report = stagedReport ?? (await storedReport(members[0].sha256));
    if (!report || sha256(report) !== members[0].sha256) return false;
    const sources = await this.textsOf(provenance);
    if (!sourcesOf(provenance).every((source) => sources.has(source.sha256))) return false;

    // Write the tombstone first, or the vault would show the report as readable.
    await this.notices.push();
    const project = await (await this.connection.openVerified()).project(projectId);
    const manifest = manifestOf(provenance, {
      ...(await this.connection.publisherInfo()),
      keyReference: project.keyReference,
      sensitivity: 'restricted',
    });
    const batch = await project.publish([manifest], new Map([[sha256(report), report]]), sources);
    await this.connection.openVerified();
    await this.db.transaction(async (tx) => {
      await tx.run(sql`
        UPDATE vault_receipts
        SET batch = ${batch}, manifest_sha256 = ${manifest.manifestSha256}, staged_report = NULL,
          archived_at = now(), verified_at = now()
        WHERE task_id = ${taskId}`);
      // The hold may have been released meanwhile.
      await requestPurge(tx, projectId);
    });
    return true;
  }

  private async textsOf(provenance: Provenance): Promise<Contents> {
    const texts = await textsEvenIfErased(this.db, provenance.projectId, sourcesOf(provenance));
    return new Map(texts.map((text) => [sha256(text), Buffer.from(text)]));
  }
}
