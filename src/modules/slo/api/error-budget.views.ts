import { Float, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE } from '../../../common/api/index.js';
import { FREEZE_REASONS, type FreezeReason } from '../budget/error-budget.js';

@ObjectType('Sli')
export class SliView {
  @ApiField(() => Float, 'The share of eligible tasks that should be good.')
  target!: number;

  @ApiField(() => Int, 'Good and bad tasks in the window.')
  eligible!: number;

  @ApiField(() => Int, 'Tasks that met the objective.')
  good!: number;

  @ApiField(() => Int, 'Tasks that missed it.')
  bad!: number;

  @ApiField(() => Int, 'Tasks that count neither way.')
  excluded!: number;

  @ApiField(
    () => Float,
    'The share of eligible tasks that were good. Null if there were none.',
    NULLABLE,
  )
  attained!: number | null;

  @ApiField(() => Int, 'How many of the eligible tasks may be bad.')
  budget!: number;

  @ApiField(() => Int, 'The budget less the bad tasks. Below zero it is overspent.')
  remaining!: number;

  @ApiField(() => Float, 'Bad tasks over the window, as a multiple of what the target allows.')
  burnRate!: number;

  @ApiField(() => Float, 'The same over its last six hours.')
  burnRate6h!: number;

  @ApiField(() => Float, 'The same over its last hour.')
  burnRate1h!: number;

  @ApiField(() => Float, 'The same over its last five minutes.')
  burnRate5m!: number;
}

@ObjectType('ErrorBudget')
export class ErrorBudgetView {
  @ApiField(() => Boolean, 'Whether releases are frozen.')
  frozen!: boolean;

  @ApiField(() => [String], 'Why they are.', { values: FREEZE_REASONS })
  reasons!: FreezeReason[];

  @ApiField(() => Int, 'The rule in force at the end of the window.')
  ruleVersion!: number;

  @ApiField(() => Date, 'The first minute of the window.')
  windowStart!: Date;

  @ApiField(() => Date, 'The first minute after it.')
  windowEnd!: Date;

  @ApiField(
    () => SliView,
    'Reached an answer, no answer or a person in time. This one freezes releases.',
  )
  actionable!: SliView;

  @ApiField(() => SliView, 'Succeeded without a person.')
  autonomous!: SliView;
}
