import { Logger } from '@nestjs/common';
import { Batcher } from '../../../common/batcher.js';
import { type Consumer, type Message, OutboxConsumer } from '../../outbox/index.js';
import { VaultFault } from '../vault-errors.js';
import { Publisher } from './publisher.js';
import { REPORT_STAGED } from './vault-staging.js';

const BATCH_LIMITS = { maxSize: 128, lingerMs: 200 };

@OutboxConsumer()
export class PublicationQueue implements Consumer<{ taskId: string }> {
  readonly topic = REPORT_STAGED;
  private readonly logger = new Logger(PublicationQueue.name);
  private readonly batches = new Batcher<string>(
    (ids) => this.publisher.publish(ids),
    BATCH_LIMITS,
  );
  private isDelayed = false;

  constructor(private readonly publisher: Publisher) {}

  /** In an outage the backlog waits in staging, for the sweep, and not as retries in Redis. */
  async consume({ payload }: Message<{ taskId: string }>): Promise<void> {
    await this.publish(payload.taskId);
  }

  /** False if the vault could not take it. That is logged once, and not for each report. */
  async publish(taskId: string): Promise<boolean> {
    try {
      await this.batches.add(taskId);
      this.isDelayed = false;
      return true;
    } catch (error) {
      if (!(error instanceof VaultFault)) throw error;
      if (!this.isDelayed) this.logger.warn({ msg: 'Archiving is delayed', error });
      this.isDelayed = true;
      return false;
    }
  }
}
