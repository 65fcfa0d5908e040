import { Batcher } from '../../../common/batcher.js';
import { type Consumer, OutboxConsumer } from '../../outbox/index.js';
import { BlobPurge } from './blob-purge.js';
import { NoticeExchange } from './notice-exchange.js';
import { NOTICE_ADDED } from './notice-log.js';

const ALL = { maxSize: Infinity };

/** Carries new notices to the vault and purges what they allow. A run of them shares one search. */
@OutboxConsumer()
export class NoticeFollowUp implements Consumer {
  readonly topic = NOTICE_ADDED;
  private readonly writes = new Batcher<null>(() => this.exchange.writeOut(), ALL);
  private readonly purges = new Batcher<null>(() => this.purge.purgeDue(), ALL);

  constructor(
    private readonly exchange: NoticeExchange,
    private readonly purge: BlobPurge,
  ) {}

  /** A tombstone does not wait for the search that an earlier one began. */
  async consume(): Promise<void> {
    await Promise.all([this.writes.add(null), this.purges.add(null)]);
  }
}
