import { Database, sql } from '../../../common/database/index.js';
import { DOCUMENT_ERASED, type DocumentErased } from '../../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';

/** Deletes the staged file of an erased document, and the messages that may quote it. */
@OutboxConsumer()
export class ErasedFilesConsumer implements Consumer<DocumentErased> {
  readonly topic = DOCUMENT_ERASED;

  constructor(private readonly db: Database) {}

  async consume({ payload }: Message<DocumentErased>): Promise<void> {
    const { projectId, scope, documentId, erasedAt } = payload;
    await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE ingestion_files SET sealed_content = NULL, read_as = NULL, warnings = '[]',
          message = CASE WHEN code IS NOT NULL THEN document_id || ' was erased.' END
        WHERE document_id = ${documentId} AND ingestion_id IN (
          SELECT id FROM ingestions
          WHERE (project_id, scope) = (${projectId}, ${scope}) AND created_at <= ${erasedAt})`),
    );
  }
}
