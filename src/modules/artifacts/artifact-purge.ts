import { Database, sql } from '../../common/database/index.js';
import { AuditLog } from '../audit/index.js';
import { DOCUMENT_ERASED, type DocumentErased, isErasedVersion } from '../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../outbox/index.js';
import { DocumentHolds } from '../vault/index.js';
import { ArtifactStore } from './artifact-store.js';
import type { ArtifactDocument } from './entities/artifact-document.entity.js';

/** Artifacts are never edited, so a report that quotes an erased document goes whole. */
@OutboxConsumer()
export class ArtifactPurge implements Consumer<DocumentErased> {
  readonly topic = DOCUMENT_ERASED;

  constructor(
    private readonly db: Database,
    private readonly store: ArtifactStore,
    private readonly audit: AuditLog,
    private readonly holds: DocumentHolds,
  ) {}

  async consume({ payload }: Message<DocumentErased>): Promise<void> {
    if (await this.holds.holds(payload)) return;
    const { projectId, scope, documentId, erasedBy, erasures } = payload;
    await this.db.transaction(async (tx) => {
      const quoting = await tx.rows<Pick<ArtifactDocument, 'runId' | 'documentVersion'>>(sql`
        SELECT run_id, document_version FROM artifact_documents
        WHERE project_id = ${projectId} AND scope = ${scope} AND document_id = ${documentId}`);
      const erased = quoting.filter(({ documentVersion }) =>
        isErasedVersion(documentVersion, erasures),
      );
      for (const taskId of await this.store.purge(
        tx,
        erased.map(({ runId }) => runId),
      )) {
        await this.audit.record(tx, {
          projectId,
          actor: erasedBy,
          action: 'artifact.purged',
          resource: taskId,
          details: { scope, documentId },
        });
      }
    });
  }
}
