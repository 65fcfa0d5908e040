import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ErrorBudgetsService } from '../budget/error-budgets.service.js';
import { ClassificationsService } from '../classification/classifications.service.js';
import { SloReportsService } from '../measurement/slo-reports.service.js';
import { SloRulesService } from '../rules/slo-rules.service.js';
import { BadTaskPage, ClassificationView } from './classification.views.js';
import { ErrorBudgetView } from './error-budget.views.js';
import { SloReportView, SloSeriesView } from './slo-report.views.js';
import { SloRuleInput } from './slo-rule.inputs.js';
import { SloRulePage, SloRuleView } from './slo-rule.views.js';
import { BadTaskQuery, PeriodQuery, WindowQuery } from './slo.inputs.js';

@Resolver()
@Roles('operator')
export class SloResolver {
  constructor(
    private readonly budgets: ErrorBudgetsService,
    private readonly classifications: ClassificationsService,
    private readonly reports: SloReportsService,
    private readonly rules: SloRulesService,
  ) {}

  @Query(() => ErrorBudgetView, {
    description: 'The error budgets, and whether releases are frozen.',
  })
  @Roles('operator', 'monitor')
  errorBudget(@Args() { at }: WindowQuery): Promise<ErrorBudgetView> {
    return this.budgets.at(at);
  }

  @Query(() => BadTaskPage, {
    description: 'List the tasks that spent a budget, the latest first.',
  })
  badTasks(@Args() query: BadTaskQuery): Promise<BadTaskPage> {
    return this.classifications.badTasks(query);
  }

  @Query(() => ClassificationView, { description: 'How a task counts, with its raw events.' })
  taskClassification(
    @Args('taskId', { type: () => ID }) taskId: string,
  ): Promise<ClassificationView> {
    return this.classifications.of(taskId);
  }

  @Query(() => SloReportView, { description: 'Cost, latency percentiles and backlog.' })
  @Roles('operator', 'monitor')
  sloReport(@Args() query: PeriodQuery): Promise<SloReportView> {
    return this.reports.report(query);
  }

  @Query(() => SloSeriesView, { description: 'Error budget, latency and backlog over time.' })
  @Roles('operator', 'monitor')
  sloSeries(@Args() query: PeriodQuery): Promise<SloSeriesView> {
    return this.reports.series(query);
  }

  @Query(() => SloRulePage, { description: 'List the SLO rules, newest first.' })
  sloRules(@Args() query: PageQuery): Promise<SloRulePage> {
    return this.rules.list(query);
  }

  @Mutation(() => SloRuleView, {
    description: 'Add a rule, for the tasks that are made from now on.',
  })
  addSloRule(
    @Caller() caller: Principal,
    @Args('input') input: SloRuleInput,
  ): Promise<SloRuleView> {
    return this.rules.add(caller, input);
  }
}
