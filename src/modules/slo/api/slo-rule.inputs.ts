import { applyDecorators } from '@nestjs/common';
import { Float, InputType, Int } from '@nestjs/graphql';
import {
  ArrayMaxSize,
  IsArray,
  IsInt,
  IsNumber,
  IsOptional,
  Matches,
  Max,
  Min,
} from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';

const WEEK_SECONDS = 7 * 24 * 3600;

export const RULE_DESCRIPTIONS = {
  actionableTarget:
    'The share of tasks that should reach an answer, no answer or a person in time.',
  actionableWithinSeconds: 'What "in time" is, from when the task was made.',
  autonomousTarget: 'The share of tasks that should succeed without a person.',
  autonomousWithinSeconds: 'When a task that has not ended counts against that.',
  excludedCodes: 'Codes of failures and handoffs that count as excluded instead of bad.',
  windowDays: 'The length of the rolling window.',
  fastBurnRate: 'The burn rate, over both an hour and five minutes, that freezes releases.',
  minimumBadTasks: 'Fewer bad tasks than this freeze nothing.',
};

function RuleField(
  name: keyof typeof RULE_DESCRIPTIONS,
  type: typeof Int,
  min: number,
  max: number,
) {
  return applyDecorators(
    ApiField(() => type, `${RULE_DESCRIPTIONS[name]} From ${min} to ${max}.`, OPTIONAL),
    IsOptional(),
    type === Int ? IsInt() : IsNumber({}, { message: '$property must be a number' }),
    Min(min),
    Max(max),
  );
}

/** A field that is left out keeps its value from the previous rule. */
@InputType('AddSloRuleInput')
export class SloRuleInput {
  @RuleField('actionableTarget', Float, 0.5, 0.99999)
  actionableTarget?: number | null;

  @RuleField('actionableWithinSeconds', Int, 1, WEEK_SECONDS)
  actionableWithinSeconds?: number | null;

  @RuleField('autonomousTarget', Float, 0, 0.99999)
  autonomousTarget?: number | null;

  @RuleField('autonomousWithinSeconds', Int, 1, WEEK_SECONDS)
  autonomousWithinSeconds?: number | null;

  @ApiField(() => [String], RULE_DESCRIPTIONS.excludedCodes, OPTIONAL)
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(50)
  @Matches(/^[A-Z][A-Z\d_]{0,63}$/, {
    each: true,
    message: '$property must hold codes such as FORBIDDEN',
  })
  excludedCodes?: string[] | null;

  @RuleField('windowDays', Int, 1, 90)
  windowDays?: number | null;

  @RuleField('fastBurnRate', Float, 1, 100_000)
  fastBurnRate?: number | null;

  @RuleField('minimumBadTasks', Int, 1, 1_000_000)
  minimumBadTasks?: number | null;
}
