import { BullModule } from '@nestjs/bullmq';
import { Module } from '@nestjs/common';
import { RedisConnections } from '../../common/redis/redis-connections.js';
import { Broker } from './broker.js';
import { ConsumerRegistry } from './consumer-registry.js';
import { Dispatcher } from './dispatcher.js';
import { Inbox } from './inbox.js';
import { DeliveryStatus } from './delivery-status.js';
import { OutboxMaintenance } from './outbox-maintenance.js';
import { Outbox } from './outbox.js';
import { QueueBoard } from './queue-board.js';
import { QUEUE_PREFIX, QueueWorkers } from './queue-workers.js';
import { QuietQueue } from './quiet-queue.js';
import { Relay } from './relay.js';
import { QUEUES } from './topic.js';

BullModule.queueClass = QuietQueue;

@Module({
  imports: [
    BullModule.forRootAsync({
      inject: [RedisConnections],
      useFactory: (redis: RedisConnections) => ({
        connection: redis.shared,
        prefix: QUEUE_PREFIX,
        streams: { events: { maxLen: 100 } },
      }),
    }),
    BullModule.registerQueue(...QUEUES.map((name) => ({ name }))),
  ],
  providers: [
    Broker,
    ConsumerRegistry,
    Dispatcher,
    Inbox,
    Outbox,
    DeliveryStatus,
    OutboxMaintenance,
    QueueBoard,
    QueueWorkers,
    Relay,
  ],
  exports: [Inbox, Outbox, OutboxMaintenance, QueueWorkers],
})
export class OutboxModule {}
