import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Batcher } from '../../common/batcher.js';
import { faultPoint } from '../../common/fault-points.js';
import { whilePublishing } from '../../common/tracing.js';
import { Broker, type Envelope } from './broker.js';
import { OutboxMarks } from './outbox-marks.js';

/** Carries committed messages to the broker. */
@Injectable()
export class Relay implements BeforeApplicationShutdown {
  private readonly fresh = new Batcher<Envelope>((batch) => this.publish(batch), { maxSize: 500 });

  constructor(
    private readonly broker: Broker,
    private readonly marks: OutboxMarks,
  ) {}

  /** Nobody waits for this. What it misses stays in the outbox, where a scan finds it. */
  publishSoon(envelopes: Envelope[]): void {
    for (const envelope of envelopes) this.fresh.add(envelope).catch(() => undefined);
  }

  async publish(envelopes: Envelope[]): Promise<void> {
    await faultPoint('outbox.before-publish');
    await whilePublishing(envelopes, () => this.broker.add(envelopes));
    await faultPoint('outbox.after-publish');
    for (const { id } of envelopes) void this.marks.published(id);
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.fresh.idle();
  }
}
