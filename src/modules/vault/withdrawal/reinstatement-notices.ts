import { Database } from '../../../common/database/index.js';
import { DOCUMENT_REINSTATED, type DocumentReinstated } from '../../corpus/index.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { documentNotice } from '../format/notices.js';
import { NoticeLog } from './notice-log.js';

/** A restored database that got only the tombstone would keep the document's id out again. */
@OutboxConsumer()
export class ReinstatementNotices implements Consumer<DocumentReinstated> {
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
