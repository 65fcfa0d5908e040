import { Database, sql } from '../../../common/database/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { isWithdrawn, PURGE_DUE, WithdrawnReports } from '../../vault/index.js';
import type { RecoveryItem } from '../entities/recovery-item.entity.js';
import { dropUnquotedSources } from '../import/quarantine.js';
import { RecoveriesService } from '../import/recoveries.service.js';

/**
 * Deletes the copies of a withdrawn report in collections and in quarantine, as soon as the vault's
 * own copy may be deleted.
 */
@OutboxConsumer()
export class RecoveredReportPurgeConsumer implements Consumer<{ projectId: string }> {
  readonly topic = PURGE_DUE;

  constructor(
    private readonly db: Database,
    private readonly withdrawn: WithdrawnReports,
    private readonly recoveries: RecoveriesService,
  ) {}

  async consume({ payload: { projectId } }: Message<{ projectId: string }>): Promise<void> {
    const items = await this.db.rows<Pick<RecoveryItem, 'recoveryId' | 'manifest'>>(sql`
      SELECT recovery_id, manifest FROM recovery_items
      WHERE project_id = ${projectId} AND report IS NOT NULL AND ${isWithdrawn(sql`manifest`)}`);
    const { deletable } = await this.withdrawn.partition(
      projectId,
      items.map(({ recoveryId, manifest }) => ({ ...manifest, recoveryId })),
    );
    const artifactIds = deletable.map(({ artifactId }) => artifactId);
    for (const recoveryId of new Set(deletable.map((item) => item.recoveryId))) {
      await this.db.transaction(async (tx) => {
        const { status } = await this.recoveries.lock(tx, recoveryId);
        await tx.run(sql`
          UPDATE recovery_items
          SET report = NULL, outcome = CASE WHEN collected THEN outcome ELSE 'withdrawn' END
          WHERE recovery_id = ${recoveryId} AND artifact_id = ANY(${artifactIds})
            AND report IS NOT NULL`);
        // A running import stores sources before their reports, and drops the unquoted ones when it
        // ends.
        if (status !== 'importing') await dropUnquotedSources(tx, recoveryId);
      });
    }
  }
}
