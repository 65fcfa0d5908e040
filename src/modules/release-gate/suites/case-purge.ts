import { Database, sql } from '../../../common/database/index.js';
import { DOCUMENT_ERASED, type DocumentErased } from '../../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';

/** A case may quote its documents, so it goes with them, from every version of every suite. */
@OutboxConsumer()
export class CasePurge implements Consumer<DocumentErased> {
  readonly topic = DOCUMENT_ERASED;

  constructor(private readonly db: Database) {}

  async consume({ payload }: Message<DocumentErased>): Promise<void> {
    const { projectId, scope, documentId, erasures } = payload;
    await this.db.statement((tx) =>
      tx.run(sql`
        UPDATE suite_cases SET content = NULL
        WHERE suite_id IN (SELECT id FROM suites WHERE project_id = ${projectId})
          AND content IS NOT NULL AND EXISTS (
            SELECT FROM jsonb_to_recordset(documents)
              AS source (scope text, "documentId" text, erasures integer)
            WHERE (scope, "documentId") = (${scope}, ${documentId}) AND erasures < ${erasures})`),
    );
  }
}
