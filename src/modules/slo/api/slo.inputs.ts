import { applyDecorators } from '@nestjs/common';
import { ArgsType } from '@nestjs/graphql';
import { IsIn, IsOptional } from 'class-validator';
import { ApiField, IsTime, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { type Sli, SLIS } from '../classification/classify.js';
import { type Period, PERIOD_NAMES } from '../time.js';

const WindowEnd = () =>
  applyDecorators(
    ApiField(() => Date, 'For a past window, its end, rounded down to the minute.', OPTIONAL),
    IsOptional(),
    IsTime(),
  );

@ArgsType()
export class WindowQuery {
  @WindowEnd()
  at?: Date | null;
}

@ArgsType()
export class BadTaskQuery extends PageQuery {
  @WindowEnd()
  at?: Date | null;

  @ApiField(() => String, 'By default `actionable`.', { optional: true, values: SLIS })
  @IsOptional()
  @IsIn(SLIS)
  sli?: Sli | null;
}

@ArgsType()
export class PeriodQuery {
  @ApiField(() => String, 'How far back to look, by default a day. A month is 30 days.', {
    optional: true,
    values: PERIOD_NAMES,
  })
  @IsOptional()
  @IsIn(PERIOD_NAMES)
  period?: Period | null;
}
