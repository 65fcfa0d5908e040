import { ID, Int, ObjectType } from '@nestjs/graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { EVENT_TYPES, type EventType, type WebhookPayload } from '../events/webhook-event.js';
import {
  ATTEMPT_ERRORS,
  type AttemptError,
  DELIVERY_STATUSES,
  type DeliveryStatus,
} from '../sending/delivery-rules.js';

@ObjectType('Webhook')
export class WebhookView {
  @ApiField(() => ID, 'The id of the webhook.')
  webhookId!: string;

  @ApiField(() => ID, 'The project whose events it gets.')
  projectId!: string;

  @ApiField(() => String, 'Where events are posted.')
  url!: string;

  @ApiField(() => [String], 'The events that it gets.', { values: EVENT_TYPES })
  eventTypes!: EventType[];

  @ApiField(() => Date, 'When it was made.')
  createdAt!: Date;

  @ApiField(
    () => Date,
    'When its receiver answered 410. Nothing is posted to it until a ping or a redelivery.',
    NULLABLE,
  )
  disabledAt!: Date | null;
}

@ObjectType('CreatedWebhook')
export class CreatedWebhookView extends WebhookView {
  @ApiField(() => String, 'Verifies its deliveries. It is shown this once.')
  secret!: string;
}

@ObjectType()
export class WebhookPage extends PageOf(WebhookView) {}

@ObjectType('WebhookDelivery')
export class DeliveryView {
  @ApiField(() => ID, 'The id of the delivery.')
  deliveryId!: string;

  @ApiField(() => ID, 'The webhook that it is for.')
  webhookId!: string;

  @ApiField(() => ID, 'Its `webhook-id` header, the same in every attempt and redelivery.')
  eventId!: string;

  @ApiField(() => GraphQLJSON, 'Its body: `{type, timestamp, data}`.')
  payload!: WebhookPayload;

  @ApiField(() => ID, 'The delivery that it repeats.', NULLABLE)
  redeliveryOf!: string | null;

  @ApiField(() => String, 'How far it has come.', { values: DELIVERY_STATUSES })
  status!: DeliveryStatus;

  @ApiField(() => Int, 'Attempts made.')
  attempts!: number;

  @ApiField(() => Int, 'The HTTP status of the last reply.', NULLABLE)
  responseStatus!: number | null;

  @ApiField(() => String, 'Why the last attempt had no reply.', {
    nullable: true,
    values: ATTEMPT_ERRORS,
  })
  error!: AttemptError | null;

  @ApiField(() => Date, 'When it was queued.')
  createdAt!: Date;

  @ApiField(() => Date, 'When the last attempt ended.', NULLABLE)
  lastAttemptAt!: Date | null;

  @ApiField(() => Date, 'When the next attempt is due.', NULLABLE)
  nextAttemptAt!: Date | null;
}

@ObjectType('WebhookDeliveryPage')
export class DeliveryPage extends PageOf(DeliveryView) {}
