import { Batcher } from '../../../common/batcher.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { BlobPurge } from './blob-purge.js';
import { NOTICE_ADDED } from './notice-log.js';

/** Carries new notices to the vault and purges what they allow. A run of them shares one search. */
@OutboxConsumer()
export class NoticeFollowUp implements Consumer {
  readonly topic = NOTICE_ADDED;
  private readonly batches = new Batcher<string>(() => this.purge.purgeDue(), { maxSize: 1000 });

  constructor(private readonly purge: BlobPurge) {}

  consume({ id }: Message): Promise<void> {
    return this.batches.add(id);
  }
}
