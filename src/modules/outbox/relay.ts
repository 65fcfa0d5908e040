import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Batcher } from '../../common/batcher.js';
import { faultPoint } from '../../common/fault-points.js';
import { whilePublishing } from '../../common/tracing.js';
import { Broker, type Envelope } from './broker.js';
import { DeliveryStatus } from './delivery-status.js';

/** Publishes committed outbox messages to BullMQ. */
@Injectable()
export class Relay implements BeforeApplicationShutdown {
  private readonly pending = new Batcher<Envelope>((batch) => this.publish(batch), {
    maxSize: 500,
  });

  constructor(
    private readonly broker: Broker,
    private readonly deliveryStatus: DeliveryStatus,
  ) {}

  /**
   * Publishes in the background. After a failure the messages stay in the outbox, and a scan
   * publishes them.
   */
  publishSoon(envelopes: Envelope[]): void {
    for (const envelope of envelopes) this.pending.add(envelope).catch(() => undefined);
  }

  async publish(envelopes: Envelope[]): Promise<void> {
    await faultPoint('outbox.before-publish');
    await whilePublishing(envelopes, () => this.broker.add(envelopes));
    await faultPoint('outbox.after-publish');
    for (const { id } of envelopes) void this.deliveryStatus.published(id);
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.pending.idle();
  }
}
