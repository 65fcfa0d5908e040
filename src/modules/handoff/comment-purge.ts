import { Database, sql } from '../../common/database/index.js';
import { DOCUMENT_ERASED, type DocumentErased } from '../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../outbox/index.js';
import { coveredBy, namesDocument } from '../tools/index.js';
import type { Handoff } from './entities/handoff.entity.js';

/** Deletes reviewers' comments when a document is erased, since they may quote it. */
@OutboxConsumer()
export class CommentPurge implements Consumer<DocumentErased> {
  readonly topic = DOCUMENT_ERASED;

  constructor(private readonly db: Database) {}

  async consume({ payload: erased }: Message<DocumentErased>): Promise<void> {
    const commented = await this.db.rows<Pick<Handoff, 'id' | 'documents'>>(sql`
      SELECT id, documents FROM handoffs WHERE comment IS NOT NULL AND ${namesDocument(erased)}`);
    const ids = commented.filter(coveredBy(erased)).map(({ id }) => id);
    await this.db.statement((tx) =>
      tx.run(sql`UPDATE handoffs SET comment = NULL WHERE id = ANY(${ids})`),
    );
  }
}
