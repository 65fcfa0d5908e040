import { Database } from '../../../common/database/index.js';
import {
  DOCUMENT_ERASED,
  DOCUMENT_REINSTATED,
  type DocumentErased,
  type DocumentReinstated,
} from '../../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { documentNotice } from '../format/notices.js';
import { NoticeLog } from './notice-log.js';

/**
 * Adds a tombstone for every erased document, quoted or not, so that a restored database erases the
 * text again.
 */
@OutboxConsumer()
export class DocumentErasedConsumer implements Consumer<DocumentErased> {
  readonly topic = DOCUMENT_ERASED;

  constructor(
    private readonly db: Database,
    private readonly log: NoticeLog,
  ) {}

  async consume({ payload }: Message<DocumentErased>): Promise<void> {
    const tombstone = documentNotice(payload, payload.erasedBy, payload.erasedAt);
    await this.db.transaction((tx) => this.log.add(tx, 'tombstones', tombstone));
  }
}

/**
 * Adds a notice for every reinstated document. With only the tombstone, a restored database would
 * block the document's id again.
 */
@OutboxConsumer()
export class DocumentReinstatedConsumer implements Consumer<DocumentReinstated> {
  readonly topic = DOCUMENT_REINSTATED;

  constructor(
    private readonly db: Database,
    private readonly log: NoticeLog,
  ) {}

  async consume({ payload }: Message<DocumentReinstated>): Promise<void> {
    const notice = documentNotice(payload, payload.reinstatedBy, payload.reinstatedAt);
    await this.db.transaction((tx) => this.log.add(tx, 'reinstatements', notice));
  }
}
