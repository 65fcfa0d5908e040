import { ArgsType, ID, InputType } from '@nestjs/graphql';
import {
  ArrayNotEmpty,
  IsArray,
  IsIn,
  IsOptional,
  IsString,
  MaxLength,
  ValidateBy,
} from 'class-validator';
import { ApiField, PageQuery } from '../../../common/api/index.js';
import { EVENT_TYPES, type EventType } from '../events/webhook-event.js';
import { DELIVERY_STATUSES, type DeliveryStatus } from '../sending/delivery-rules.js';

/** Uses the same URL parser as the delivery does, so that the two cannot disagree. */
function isWebUrl(value: unknown): boolean {
  if (typeof value !== 'string' || !URL.canParse(value)) return false;
  const { protocol, username, password } = new URL(value);
  return ['http:', 'https:'].includes(protocol) && !username && !password;
}

@InputType()
export class CreateWebhookInput {
  @ApiField(() => String, 'Where to post events.')
  @MaxLength(2000)
  @ValidateBy(
    { name: 'isWebUrl', validator: { validate: isWebUrl } },
    { message: '$property must be an http or https URL with no user or password' },
  )
  url!: string;

  @ApiField(() => [String], 'By default all but `release.decided`, which is for operators.', {
    optional: true,
    values: EVENT_TYPES,
  })
  @IsOptional()
  @IsArray()
  @ArrayNotEmpty()
  @IsIn(EVENT_TYPES, { each: true })
  eventTypes?: EventType[] | null;
}

@ArgsType()
export class DeliveryQuery extends PageQuery {
  @ApiField(() => String, 'Only deliveries with this status.', {
    optional: true,
    values: DELIVERY_STATUSES,
  })
  @IsOptional()
  @IsIn(DELIVERY_STATUSES)
  status?: DeliveryStatus | null;
}

@ArgsType()
export class DeliveryArgs extends DeliveryQuery {
  @ApiField(() => ID, 'The webhook.')
  @IsString()
  webhookId!: string;
}
