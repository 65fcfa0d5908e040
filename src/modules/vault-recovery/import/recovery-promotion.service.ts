import { Injectable } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { Problem } from '../../../common/problem.js';
import { ArtifactStore } from '../../artifacts/index.js';
import type { Principal } from '../../auth/index.js';
import { DocumentAccess } from '../../corpus/index.js';
import { holdAgainstRemoval } from '../../tasks/index.js';
import { NoticeSync, VaultConnection } from '../../vault/index.js';
import type { Recovery } from '../entities/recovery.entity.js';
import { dropUnquotedSources, previewOf } from './quarantine.js';
import { RecoveriesService } from './recoveries.service.js';

const RELINK_BATCH_SIZE = 200;

/** Takes a recovery out of quarantine in one transaction, exactly as it was previewed. */
@Injectable()
export class RecoveryPromotionService {
  constructor(
    private readonly db: Database,
    private readonly recoveries: RecoveriesService,
    private readonly notices: NoticeSync,
    private readonly vault: VaultConnection,
    private readonly access: DocumentAccess,
    private readonly artifacts: ArtifactStore,
  ) {}

  /**
   * Promotes a recovery if its preview still has the given hash. Promoting again changes nothing.
   */
  async promote(caller: Principal, recoveryId: string, previewSha256: string): Promise<Recovery> {
    await this.notices.pull();
    const { vaultId } = (await this.vault.open()).identity;
    await this.db.transaction(async (tx) => {
      // Two promotions at once could each collect the same report.
      await tx.run(sql`SELECT pg_advisory_xact_lock(hashtext('footnote.promotion'))`);
      const recovery = await this.recoveries.lock(tx, recoveryId);
      if (recovery.status !== 'quarantined') return;
      await this.lockAgainstDeletion(tx, recoveryId);
      const preview = await previewOf(tx, recovery);
      await tx.run(sql`UPDATE recoveries SET preview = ${preview} WHERE id = ${recoveryId}`);
      if (preview.sha256 !== previewSha256) return;

      const { mode, damagedObjects } = recovery;
      await (mode === 'relink' ? this.relink(tx, recoveryId) : this.collect(tx, recoveryId));
      await tx.run(sql`
        UPDATE recoveries SET status = 'promoted', promoted_by = ${caller.subject}, promoted_at = now()
        WHERE id = ${recoveryId}`);
      const report = { vaultId, mode, preview, damagedObjects };
      await this.recoveries.recordAudit(
        tx,
        recoveryId,
        caller.subject,
        'recovery.promoted',
        report,
      );
      await faultPoint('recovery.before-commit');
    });
    return assertPromoted(await this.recoveries.get(recoveryId));
  }

  /**
   * Keeps the recovery's tasks from being removed, and their documents from being erased, until
   * `tx` ends.
   */
  private async lockAgainstDeletion(tx: Transaction, recoveryId: string): Promise<void> {
    const waiting = sql`recovery_items WHERE recovery_id = ${recoveryId} AND report IS NOT NULL`;
    await holdAgainstRemoval(tx, sql`SELECT task_id FROM ${waiting}`);
    const projects = await tx.rows<{ projectId: string }>(
      sql`SELECT DISTINCT project_id FROM ${waiting} ORDER BY project_id`,
    );
    for (const { projectId } of projects) await this.access.holdAgainstErasure(tx, projectId);
  }

  private async collect(tx: Transaction, recoveryId: string): Promise<void> {
    await tx.run(sql`
      UPDATE recovery_items SET collected = true
      WHERE recovery_id = ${recoveryId} AND report IS NOT NULL`);
  }

  private async relink(tx: Transaction, recoveryId: string): Promise<void> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const page: { artifactId: string; projectId: string; report: Buffer }[] = await tx.rows(sql`
        SELECT artifact_id, project_id, report FROM recovery_items
        WHERE recovery_id = ${recoveryId} AND artifact_id > ${after} AND report IS NOT NULL
        ORDER BY artifact_id LIMIT ${RELINK_BATCH_SIZE}`);
      for (const { projectId, report } of page) await this.artifacts.restore(tx, projectId, report);
      after = page.at(-1)?.artifactId;
    }
    await tx.run(sql`
      UPDATE recovery_items SET report = NULL
      WHERE recovery_id = ${recoveryId} AND report IS NOT NULL`);
    await dropUnquotedSources(tx, recoveryId);
  }
}

function assertPromoted(recovery: Recovery): Recovery {
  if (recovery.status === 'promoted') return recovery;
  throw recovery.status === 'quarantined'
    ? Problem.conflict(
        'PREVIEW_CHANGED',
        'That is not the current preview, so nothing was promoted. Read the recovery again, and confirm what it now shows.',
      )
    : Problem.conflict(
        'RECOVERY_NOT_QUARANTINED',
        `The recovery is ${recovery.status}. Import it to its end, or start another.`,
      );
}
