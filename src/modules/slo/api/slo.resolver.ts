import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ErrorBudgets } from '../budget/error-budgets.service.js';
import { Classifications } from '../classification/classifications.service.js';
import { SloReports } from '../measurement/slo-reports.service.js';
import { SloRules } from '../rules/slo-rules.service.js';
import { BadTaskPage, ClassificationView } from './classification.views.js';
import { ErrorBudgetView } from './error-budget.views.js';
import { SloReportView, SloSeriesView } from './slo-report.views.js';
import { SloRuleInput, SloRulePage, SloRuleView } from './slo-rule.views.js';
import { BadTaskQuery, PeriodQuery, WindowQuery } from './slo.inputs.js';

@Resolver()
@Roles('operator')
export class SloResolver {
  constructor(
    private readonly budgets: ErrorBudgets,
    private readonly classifications: Classifications,
    private readonly reports: SloReports,
    private readonly rules: SloRules,
  ) {}

  @Query(() => ErrorBudgetView)
  errorBudget(@Args() { at }: WindowQuery): Promise<ErrorBudgetView> {
    return this.budgets.at(at);
  }

  @Query(() => BadTaskPage)
  badTasks(@Args() query: BadTaskQuery): Promise<BadTaskPage> {
    return this.classifications.badTasks(query);
  }

  @Query(() => ClassificationView)
  taskClassification(
    @Args('taskId', { type: () => ID }) taskId: string,
  ): Promise<ClassificationView> {
    return this.classifications.of(taskId);
  }

  @Query(() => SloReportView)
  sloReport(@Args() query: PeriodQuery): Promise<SloReportView> {
    return this.reports.report(query);
  }

  @Query(() => SloSeriesView)
  sloSeries(@Args() query: PeriodQuery): Promise<SloSeriesView> {
    return this.reports.series(query);
  }

  @Query(() => SloRulePage)
  sloRules(@Args() query: PageQuery): Promise<SloRulePage> {
    return this.rules.list(query);
  }

  @Mutation(() => SloRuleView)
  addSloRule(
    @Caller() caller: Principal,
    @Args('input') input: SloRuleInput,
  ): Promise<SloRuleView> {
    return this.rules.add(caller, input);
  }
}
