import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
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

@ApiTags('SLOs')
@Controller('v1/slo')
@Roles('operator')
export class SloController {
  constructor(
    private readonly budgets: ErrorBudgetsService,
    private readonly classifications: ClassificationsService,
    private readonly reports: SloReportsService,
    private readonly rules: SloRulesService,
  ) {}

  @Get('error-budget')
  @Operation('The error budgets, and whether releases are frozen', ErrorBudgetView)
  @Roles('operator', 'monitor')
  errorBudget(@Query() { at }: WindowQuery): Promise<ErrorBudgetView> {
    return this.budgets.at(at);
  }

  @Get('bad-tasks')
  @Operation('List the tasks that spent a budget, the latest first', BadTaskPage)
  badTasks(@Query() query: BadTaskQuery): Promise<BadTaskPage> {
    return this.classifications.badTasks(query);
  }

  @Get('tasks/:taskId')
  @Operation('How a task counts, with its raw events', ClassificationView)
  taskClassification(@Param('taskId') taskId: string): Promise<ClassificationView> {
    return this.classifications.of(taskId);
  }

  @Get('report')
  @Operation('Cost, latency percentiles and backlog', SloReportView)
  @Roles('operator', 'monitor')
  sloReport(@Query() query: PeriodQuery): Promise<SloReportView> {
    return this.reports.report(query);
  }

  @Get('series')
  @Operation('Error budget, latency and backlog over time', SloSeriesView)
  @Roles('operator', 'monitor')
  sloSeries(@Query() query: PeriodQuery): Promise<SloSeriesView> {
    return this.reports.series(query);
  }

  @Get('rules')
  @Operation('List the SLO rules, newest first', SloRulePage)
  sloRules(@Query() query: PageQuery): Promise<SloRulePage> {
    return this.rules.list(query);
  }

  @Post('rules')
  @Operation('Add a rule, for the tasks that are made from now on', SloRuleView, 201)
  addSloRule(@Caller() caller: Principal, @Body() input: SloRuleInput): Promise<SloRuleView> {
    return this.rules.add(caller, input);
  }
}
