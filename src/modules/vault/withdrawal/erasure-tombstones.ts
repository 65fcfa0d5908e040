import { Database } from '../../../common/database/index.js';
import { DOCUMENT_ERASED, type DocumentErased } from '../../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { documentNotice } from '../format/notices.js';
import { NoticeLog } from './notice-log.js';

/** Every erasure gets a tombstone, quoted or not: a restored database must lose the text again. */
@OutboxConsumer()
export class ErasureTombstones implements Consumer<DocumentErased> {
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
