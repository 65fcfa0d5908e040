import { Module } from '@nestjs/common';
import { AddressGuard } from '../../common/http/address-guard.js';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { OutboxModule } from '../outbox/index.js';
import { VaultModule } from '../vault/index.js';
import { WebhooksController } from './api/webhooks.controller.js';
import { WebhooksResolver } from './api/webhooks.resolver.js';
import { WebhookDeletion } from './webhook-deletion.js';
import { DeliveriesService } from './deliveries.service.js';
import { EventDispatcher } from './events/event-dispatcher.js';
import { FORWARDERS } from './events/forwarded-topics.js';
import { TaskSettledConsumer } from './events/task-settled.consumer.js';
import { TaskSubscriberCache } from './events/task-subscriber-cache.js';
import { OldDeliveriesScan } from './old-deliveries.scan.js';
import { DeliveryConsumer } from './sending/delivery.consumer.js';
import { DeliveryQueue } from './sending/delivery-queue.js';
import { WebhookSecrets } from './webhook-secrets.js';
import { WebhookSettings } from './webhook.settings.js';
import { WebhooksService } from './webhooks.service.js';

@Module({
  imports: [AuditModule, OutboxModule, VaultModule],
  controllers: [WebhooksController],
  providers: [
    provideSettings(WebhookSettings),
    {
      provide: AddressGuard,
      inject: [WebhookSettings],
      useFactory: ({ allowedNetworks }: WebhookSettings) => new AddressGuard(allowedNetworks),
    },
    ...FORWARDERS,
    DeliveriesService,
    DeliveryConsumer,
    DeliveryQueue,
    EventDispatcher,
    OldDeliveriesScan,
    TaskSettledConsumer,
    TaskSubscriberCache,
    WebhookDeletion,
    WebhookSecrets,
    WebhooksResolver,
    WebhooksService,
  ],
})
export class WebhooksModule {}
