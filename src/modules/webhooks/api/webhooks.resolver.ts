import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { DeliveriesService } from '../deliveries.service.js';
import { WebhooksService } from '../webhooks.service.js';
import { CreateWebhookInput, DeliveryArgs } from './webhook.inputs.js';
import {
  CreatedWebhookView,
  DeliveryPage,
  DeliveryView,
  WebhookPage,
  WebhookView,
} from './webhook.views.js';

const Id = (name: string) => Args(name, { type: () => ID });

@Resolver()
@Roles('admin')
export class WebhooksResolver {
  constructor(
    private readonly service: WebhooksService,
    private readonly deliveries: DeliveriesService,
  ) {}

  @Mutation(() => CreatedWebhookView, { description: 'Register a webhook.' })
  createWebhook(
    @Caller() caller: Principal,
    @Args('input') input: CreateWebhookInput,
  ): Promise<CreatedWebhookView> {
    return this.service.create(caller, input);
  }

  @Query(() => WebhookPage, { description: 'List webhooks.' })
  webhooks(@Caller() caller: Principal, @Args() query: PageQuery): Promise<WebhookPage> {
    return this.service.list(caller, query);
  }

  @Mutation(() => WebhookView, { description: 'Deletes its deliveries too.' })
  deleteWebhook(
    @Caller() caller: Principal,
    @Id('webhookId') webhookId: string,
  ): Promise<WebhookView> {
    return this.service.delete(caller, webhookId);
  }

  @Mutation(() => DeliveryView, { description: 'Sends a test event.' })
  pingWebhook(
    @Caller() caller: Principal,
    @Id('webhookId') webhookId: string,
  ): Promise<DeliveryView> {
    return this.deliveries.ping(caller, webhookId);
  }

  @Query(() => DeliveryPage, { description: 'Newest first.' })
  webhookDeliveries(
    @Caller() caller: Principal,
    @Args() args: DeliveryArgs,
  ): Promise<DeliveryPage> {
    return this.deliveries.list(caller, args.webhookId, args);
  }

  @Mutation(() => DeliveryView, { description: 'Sends an event again, as a new delivery.' })
  redeliverWebhook(
    @Caller() caller: Principal,
    @Id('webhookId') webhookId: string,
    @Id('deliveryId') deliveryId: string,
  ): Promise<DeliveryView> {
    return this.deliveries.redeliver(caller, webhookId, deliveryId);
  }
}
