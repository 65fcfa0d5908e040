import { Injectable, Logger } from '@nestjs/common';
import { UnrecoverableError } from 'bullmq';
import { faultPoint } from '../../common/fault-points.js';
import { fingerprint } from '../../common/hashing.js';
import { traceIdOf, whileProcessing } from '../../common/tracing.js';
import { ConsumerRegistry } from './consumer-registry.js';
import { PayloadConflict } from './inbox.js';
import { DeliveryStatus } from './delivery-status.js';
import { type Message, Postponed } from './topic.js';

/** Hands one delivered message to its consumers, and acknowledges it when all are done. */
@Injectable()
export class Dispatcher {
  private readonly logger = new Logger(Dispatcher.name);

  constructor(
    private readonly consumers: ConsumerRegistry,
    private readonly deliveryStatus: DeliveryStatus,
  ) {}

  async dispatch(message: Message, stopping: AbortSignal): Promise<void> {
    const { id, topic, traceparent } = message;
    try {
      if (fingerprint(message.payload) !== message.payloadSha256) throw new PayloadConflict();
      await whileProcessing(message, () => this.consume(message, stopping));
      await faultPoint('outbox.before-ack', topic);
      void this.deliveryStatus.handled(id);
    } catch (error) {
      if (error instanceof Postponed) throw error;
      const entry = { messageId: id, topic, traceId: traceIdOf(traceparent), error };
      if (error instanceof PayloadConflict) {
        this.logger.error({ msg: 'A message was altered on its way', ...entry });
        // The job fails without a retry or an acknowledgement. A scan reports it, and publishes the
        // copy in the outbox.
        throw new UnrecoverableError(error.message);
      }
      this.logger.warn({ msg: 'A message failed and will be tried again', ...entry });
      // BullMQ stores the error's text in Redis, and the original error may quote a document.
      throw new Error(`See the log for ${id}.`, { cause: error });
    }
  }

  /** One consumer's failure does not keep the message from the others. */
  private async consume(message: Message, stopping: AbortSignal): Promise<void> {
    const consumers = this.consumers.of(message.topic);
    if (consumers.length === 0)
      throw new Error(`This release has no consumer for ${message.topic}.`);
    const results = await Promise.allSettled(
      consumers.map((consumer) => consumer.consume(message, stopping)),
    );
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }
}
