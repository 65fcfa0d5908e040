import { Database, sql } from '../../common/database/index.js';
import { quotesFrom } from '../artifacts/index.js';
import {
  CORPUS_PUBLISHED,
  CorpusMembers,
  type CorpusPublished,
  DocumentAccess,
} from '../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../outbox/index.js';
import { LASTING_REPORTS } from '../tasks/index.js';
import { StaleReportMarker } from './stale-report-marker.js';

/**
 * After a corpus version is published, reviews the reports that quote a document which it changed.
 */
@OutboxConsumer()
export class CorpusPublishedConsumer implements Consumer<CorpusPublished> {
  readonly topic = CORPUS_PUBLISHED;

  constructor(
    private readonly db: Database,
    private readonly members: CorpusMembers,
    private readonly access: DocumentAccess,
    private readonly marks: StaleReportMarker,
  ) {}

  async consume({ payload }: Message<CorpusPublished>, stopping: AbortSignal): Promise<void> {
    const { projectId, scope, previousVersion, version } = payload;
    // Wait for terminal commits in progress: one that saw the old version as live sends no late
    // message.
    await this.access.waitForHolders(projectId);
    const changes = await this.members.changes(projectId, scope, previousVersion, version);
    // If either version has been garbage-collected meanwhile, any document may have changed.
    const changed = changes
      ? sql`document_id = ANY(${changes.map(({ documentId }) => documentId)})`
      : sql`true`;
    const tasks = await this.db.rows<{ id: string }>(sql`
      SELECT task_id AS id FROM ${LASTING_REPORTS} report WHERE is_answer AND task_id IN (
        SELECT task_id FROM ${quotesFrom(projectId, scope)} quoted WHERE cited AND ${changed}
        UNION SELECT task_id FROM moved_quotes
        WHERE (project_id, scope) = (${projectId}, ${scope}) AND ${changed})
      ORDER BY id`);
    await this.marks.review(
      projectId,
      tasks.map(({ id }) => id),
      stopping,
    );
  }
}
