import { Database, sql } from '../../../common/database/index.js';
import { quotesFrom } from '../../artifacts/index.js';
import { DOCUMENT_ERASED, type DocumentErased, isErasedVersion } from '../../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { eraseFeedbackComments } from '../../tasks/index.js';
import { DocumentHolds, noticesInForce, PURGE_DUE, WithdrawnReports } from '../../vault/index.js';
import { excludeQuestions } from './question-rows.js';

/**
 * When a document is erased, deletes the vectors and feedback comments of the questions whose
 * reports quote it. A comment may quote the report.
 */
@OutboxConsumer()
export class QuestionPurge implements Consumer<DocumentErased> {
  readonly topic = DOCUMENT_ERASED;

  constructor(
    private readonly db: Database,
    private readonly holds: DocumentHolds,
  ) {}

  async consume({ payload }: Message<DocumentErased>): Promise<void> {
    // The message is sent again when the hold has ended.
    if (await this.holds.holds(payload)) return;
    const { projectId, scope, documentId, erasures } = payload;
    const quoting = await this.db.rows<{ taskId: string; documentVersion: string }>(sql`
      SELECT task_id, document_version FROM ${quotesFrom(projectId, scope)} quoted
      WHERE document_id = ${documentId}`);
    const taskIds = quoting
      .filter(({ documentVersion }) => isErasedVersion(documentVersion, erasures))
      .map(({ taskId }) => taskId);
    await this.db.transaction(async (tx) => {
      await eraseFeedbackComments(tx, taskIds);
      await excludeQuestions(tx, taskIds);
    });
  }
}

/** Does the same as `QuestionPurge` for reports that an operator has withdrawn. */
@OutboxConsumer()
export class WithdrawnQuestionPurge implements Consumer<{ projectId: string }> {
  readonly topic = PURGE_DUE;

  constructor(
    private readonly db: Database,
    private readonly withdrawn: WithdrawnReports,
  ) {}

  async consume({ payload: { projectId } }: Message<{ projectId: string }>): Promise<void> {
    const { tombstones } = await noticesInForce(this.db, projectId);
    const taskIds = tombstones.flatMap(({ taskId }) => taskId ?? []);
    // A hold or a retention period that keeps the report keeps its comment too.
    const { deletable } = await this.withdrawn.of(projectId);
    await this.db.transaction(async (tx) => {
      await eraseFeedbackComments(
        tx,
        deletable.map(({ resource }) => resource.id),
      );
      await excludeQuestions(tx, taskIds);
    });
  }
}
