import { applyDecorators } from '@nestjs/common';
import { InputType, Int } from '@nestjs/graphql';
import {
  ArrayMaxSize,
  ArrayNotEmpty,
  IsArray,
  IsInt,
  IsOptional,
  IsString,
  Max,
  MaxLength,
  Min,
  ValidateBy,
} from 'class-validator';
import { ApiField, Nested } from '../../../common/api/index.js';
import { IsScopeList, MAX_SCOPES } from '../../corpus/index.js';
import { DEFAULT_LIMITS, type LimitChanges, type WidgetLimits } from '../limits/widget-limits.js';

const MAX_ORIGINS = 50;
const MAX_LIMIT = 10_000_000;

/**
 * Accepts only a bare origin. Browsers send no path in `Origin`, so a path could not be enforced.
 */
function isOrigin(value: unknown): boolean {
  if (typeof value !== 'string' || value.length > 300 || !URL.canParse(value)) return false;
  const { href, origin } = new URL(value);
  return /^https?:[^*]+$/.test(origin) && href === `${origin}/`;
}

export const LIMIT_DESCRIPTIONS: Record<keyof WidgetLimits, string> = {
  dailyBudget: 'Questions from all visitors in a day, from midnight UTC. 0 pauses the widget.',
  widgetPerMinute: 'Questions from all visitors in a minute.',
  addressPerDay: 'Questions from one network address in 24 hours.',
  addressPerMinute: 'Questions from one network address in a minute.',
  visitorPerMinute: 'Questions from one visitor in a minute.',
};

const Limit = (name: keyof WidgetLimits, min = 1) =>
  applyDecorators(
    ApiField(() => Int, `${LIMIT_DESCRIPTIONS[name]} At first ${DEFAULT_LIMITS[name]}.`, {
      optional: true,
      example: DEFAULT_LIMITS[name],
    }),
    IsOptional(),
    IsInt(),
    Min(min),
    Max(MAX_LIMIT),
  );

@InputType()
export class WidgetLimitsInput implements LimitChanges {
  @Limit('dailyBudget', 0)
  dailyBudget?: number | null;

  @Limit('widgetPerMinute')
  widgetPerMinute?: number | null;

  @Limit('addressPerDay')
  addressPerDay?: number | null;

  @Limit('addressPerMinute')
  addressPerMinute?: number | null;

  @Limit('visitorPerMinute')
  visitorPerMinute?: number | null;
}

@InputType()
export class CreateWidgetInput {
  @ApiField(
    () => [String],
    `1 to ${MAX_SCOPES} scopes. Their documents become public, except those with an access list.`,
    { example: ['public-engineering-docs'] },
  )
  @IsScopeList()
  scopes!: string[];

  @ApiField(() => [String], `1 to ${MAX_ORIGINS} origins whose pages may show the ask box.`, {
    example: ['https://docs.example.com'],
  })
  @ValidateBy(
    { name: 'isOrigin', validator: { validate: isOrigin } },
    {
      each: true,
      message: '$property must list origins such as https://docs.example.com, with no path or *',
    },
  )
  @ArrayMaxSize(MAX_ORIGINS)
  @ArrayNotEmpty()
  @IsArray()
  origins!: string[];

  @Nested(WidgetLimitsInput, 'How much visitors may ask.')
  limits?: WidgetLimitsInput | null;
}

export class CreateVisitorTokenInput {
  @ApiField(() => String, "A widget that lists the request's `Origin`.")
  @IsString()
  @MaxLength(255)
  widgetId!: string;
}
