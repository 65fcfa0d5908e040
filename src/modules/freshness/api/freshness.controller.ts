import { Controller, Get, Headers, Param, Post, Query, Res } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation } from '../../../common/api/index.js';
import { Traceparent } from '../../../common/http/request-of.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { TaskPresenter, taskUrl, TaskView } from '../../tasks/index.js';
import { FreshnessService } from '../freshness.service.js';
import { StaleReportQuery } from './freshness.inputs.js';
import { FreshnessView, StaleReportPage } from './freshness.views.js';

@ApiTags('Freshness')
@Controller('v1')
@Roles('asker')
export class FreshnessController {
  constructor(
    private readonly service: FreshnessService,
    private readonly presenter: TaskPresenter,
  ) {}

  @Get('research-tasks/:taskId/freshness')
  @Operation('Compare a report with the live corpus versions', FreshnessView)
  freshness(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
  ): Promise<FreshnessView | undefined> {
    return this.service.ofTask(caller, taskId);
  }

  @Get('stale-reports')
  @Operation('List the reports that rest on text which has changed or gone', StaleReportPage)
  staleReports(
    @Caller() caller: Principal,
    @Query() query: StaleReportQuery,
  ): Promise<StaleReportPage> {
    return this.service.listStale(caller, query);
  }

  @Post('research-tasks/:taskId/renewal')
  @Operation('Ask a question again, of the live corpus versions', TaskView, 202)
  @ApiHeader({
    name: 'idempotency-key',
    required: false,
    description: 'Without it, a repeat on the same corpus versions gives the same task.',
  })
  async renewResearchTask(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Headers('idempotency-key') idempotencyKey: string | undefined,
    @Traceparent() traceparent: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<TaskView> {
    const task = await this.service.askAgain(caller, taskId, idempotencyKey, traceparent);
    void reply.header('location', taskUrl(task.id));
    return this.presenter.view(caller, task);
  }
}
