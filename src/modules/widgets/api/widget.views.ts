import { Float, ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiSchema } from '@nestjs/swagger';
import { ApiField, PageOf } from '../../../common/api/index.js';
import type { WidgetLimits } from '../limits/widget-limits.js';
import { LIMIT_DESCRIPTIONS } from './widget.inputs.js';

const RETENTION = "Days after which a visitor's question is deleted.";

@ObjectType('WidgetLimits')
class WidgetLimitsView implements WidgetLimits {
  @ApiField(() => Int, LIMIT_DESCRIPTIONS.dailyBudget)
  dailyBudget!: number;

  @ApiField(() => Int, LIMIT_DESCRIPTIONS.widgetPerMinute)
  widgetPerMinute!: number;

  @ApiField(() => Int, LIMIT_DESCRIPTIONS.addressPerDay)
  addressPerDay!: number;

  @ApiField(() => Int, LIMIT_DESCRIPTIONS.addressPerMinute)
  addressPerMinute!: number;

  @ApiField(() => Int, LIMIT_DESCRIPTIONS.visitorPerMinute)
  visitorPerMinute!: number;
}

@ObjectType('Widget')
export class WidgetView {
  @ApiField(() => ID, 'Goes in the script tag. It is no secret.')
  widgetId!: string;

  @ApiField(() => [String], 'The scopes that are open to visitors.')
  scopes!: string[];

  @ApiField(() => [String], 'The origins whose pages may show the ask box.')
  origins!: string[];

  @ApiField(() => String, 'Says what is public while the widget exists. Show it to its maker.')
  notice!: string;

  @ApiField(() => WidgetLimitsView, 'How much visitors may ask.')
  limits!: WidgetLimitsView;

  @ApiField(() => Int, 'How much of the daily budget is spent.')
  questionsToday!: number;

  @ApiField(() => Float, RETENTION)
  retentionDays!: number;

  @ApiField(() => Date, 'When it was made.')
  createdAt!: Date;
}

@ObjectType()
export class WidgetPage extends PageOf(WidgetView) {}

@ApiSchema({ name: 'VisitorToken' })
export class VisitorTokenView {
  @ApiField(() => String, 'The Bearer token of a new visitor.')
  token!: string;

  @ApiField(() => Date, 'It stops working then, or when its widget is deleted.')
  expiresAt!: Date;

  @ApiField(() => Float, RETENTION)
  retentionDays!: number;
}
