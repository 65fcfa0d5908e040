import { Database } from '../../common/database/index.js';
import { AuditLog, SYSTEM_ACTOR } from '../audit/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../outbox/index.js';
import { PURGE_DUE, WithdrawnReports } from '../vault/index.js';
import { ArtifactStore } from './artifact-store.js';

/** Purges the database's copy of a withdrawn report, once the vault's copy may be purged. */
@OutboxConsumer()
export class WithdrawnReportPurge implements Consumer<{ projectId: string }> {
  readonly topic = PURGE_DUE;

  constructor(
    private readonly db: Database,
    private readonly withdrawn: WithdrawnReports,
    private readonly store: ArtifactStore,
    private readonly audit: AuditLog,
  ) {}

  async consume({ payload: { projectId } }: Message<{ projectId: string }>): Promise<void> {
    const { deletable: gone } = await this.withdrawn.of(projectId);
    const runIds = gone.map(({ source }) => source.runId);
    await this.db.transaction(async (tx) => {
      for (const resource of await this.store.purge(tx, runIds)) {
        const action = 'artifact.purged';
        await this.audit.record(tx, { projectId, actor: SYSTEM_ACTOR, action, resource });
      }
    });
  }
}
