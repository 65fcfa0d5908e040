import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { DeliveriesService } from '../deliveries.service.js';
import { WebhooksService } from '../webhooks.service.js';
import { CreateWebhookInput, DeliveryQuery } from './webhook.inputs.js';
import {
  CreatedWebhookView,
  DeliveryPage,
  DeliveryView,
  WebhookPage,
  WebhookView,
} from './webhook.views.js';

@ApiTags('Webhooks')
@Controller('v1/webhooks')
@Roles('admin')
export class WebhooksController {
  constructor(
    private readonly service: WebhooksService,
    private readonly deliveries: DeliveriesService,
  ) {}

  @Post()
  @Operation('Register a webhook', CreatedWebhookView, 201)
  createWebhook(
    @Caller() caller: Principal,
    @Body() input: CreateWebhookInput,
  ): Promise<CreatedWebhookView> {
    return this.service.create(caller, input);
  }

  @Get()
  @Operation('List webhooks', WebhookPage)
  webhooks(@Caller() caller: Principal, @Query() query: PageQuery): Promise<WebhookPage> {
    return this.service.list(caller, query);
  }

  @Delete(':webhookId')
  @Operation('Delete a webhook and its deliveries', WebhookView)
  deleteWebhook(
    @Caller() caller: Principal,
    @Param('webhookId') webhookId: string,
  ): Promise<WebhookView> {
    return this.service.delete(caller, webhookId);
  }

  @Post(':webhookId/pings')
  @Operation('Send a test event', DeliveryView, 202)
  pingWebhook(
    @Caller() caller: Principal,
    @Param('webhookId') webhookId: string,
  ): Promise<DeliveryView> {
    return this.deliveries.ping(caller, webhookId);
  }

  @Get(':webhookId/deliveries')
  @Operation("List a webhook's deliveries, newest first", DeliveryPage)
  webhookDeliveries(
    @Caller() caller: Principal,
    @Param('webhookId') webhookId: string,
    @Query() query: DeliveryQuery,
  ): Promise<DeliveryPage> {
    return this.deliveries.list(caller, webhookId, query);
  }

  @Post(':webhookId/deliveries/:deliveryId/redeliveries')
  @Operation('Send an event again', DeliveryView, 202)
  redeliverWebhook(
    @Caller() caller: Principal,
    @Param('webhookId') webhookId: string,
    @Param('deliveryId') deliveryId: string,
  ): Promise<DeliveryView> {
    return this.deliveries.redeliver(caller, webhookId, deliveryId);
  }
}
