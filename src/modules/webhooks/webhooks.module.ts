import { Module } from '@nestjs/common';
import { AddressGuard } from '../../common/http/address-guard.js';
import { provideSettings } from '../../common/settings/setting.js';
import { AuditModule } from '../audit/index.js';
import { OutboxModule } from '../outbox/index.js';
import { VaultModule } from '../vault/index.js';
import { WebhooksController } from './api/webhooks.controller.js';
import { WebhooksResolver } from './api/webhooks.resolver.js';
import { DeletedWebhooks } from './deleted-webhooks.js';
import { Deliveries } from './deliveries.service.js';
import { Announcer } from './events/announcer.js';
import { FORWARDERS } from './events/forwarded-topics.js';
import { TaskEnds } from './events/task-ends.js';
import { TaskListeners } from './events/task-listeners.js';
import { OldDeliveriesScan } from './old-deliveries.scan.js';
import { Courier } from './sending/courier.js';
import { DeliveryQueue } from './sending/delivery-queue.js';
import { WebhookSecrets } from './webhook-secrets.js';
import { WebhookSettings } from './webhook.settings.js';
import { Webhooks } from './webhooks.service.js';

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
    Announcer,
    Courier,
    DeletedWebhooks,
    Deliveries,
    DeliveryQueue,
    OldDeliveriesScan,
    TaskEnds,
    TaskListeners,
    Webhooks,
    WebhookSecrets,
    WebhooksResolver,
  ],
})
export class WebhooksModule {}
