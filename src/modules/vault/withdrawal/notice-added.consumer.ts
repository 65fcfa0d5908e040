import { Batcher } from '../../../common/batcher.js';
import { type Consumer, OutboxConsumer } from '../../outbox/index.js';
import { BlobPurge } from './blob-purge.js';
import { NoticeSync } from './notice-sync.js';
import { NOTICE_ADDED } from './notice-log.js';

const UNLIMITED = { maxSize: Infinity };

/**
 * Writes new notices to the vault, and purges what they allow. A burst of notices shares one purge.
 */
@OutboxConsumer()
export class NoticeAddedConsumer implements Consumer {
  readonly topic = NOTICE_ADDED;
  private readonly writes = new Batcher<null>(() => this.notices.push(), UNLIMITED);
  private readonly purges = new Batcher<null>(() => this.purge.purgeDue(), UNLIMITED);

  constructor(
    private readonly notices: NoticeSync,
    private readonly purge: BlobPurge,
  ) {}

  /**
   * Writes and purges are batched separately, so that a tombstone does not wait for an earlier
   * purge.
   */
  async consume(): Promise<void> {
    await Promise.all([this.writes.add(null), this.purges.add(null)]);
  }
}
