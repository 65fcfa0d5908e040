import { Body, Controller, Get, Headers, Param, Post, Query, Res } from '@nestjs/common';
import { ApiHeader, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Traceparent } from '../../../common/http/request-of.js';
import { ReportView } from '../../artifacts/index.js';
import { Caller, OpenToVisitors, type Principal, Roles, Unmetered } from '../../auth/index.js';
import type { Task } from '../entities/task.entity.js';
import { MAX_WAIT_SECONDS, TaskSubscriptions } from '../streams/task-subscriptions.service.js';
import { TaskSubmission } from '../submission/task-submission.service.js';
import { TaskCancellation } from '../task-cancellation.service.js';
import { taskUrl } from '../task-events.js';
import { TaskPresenter } from '../task-presenter.js';
import { TaskQueries } from '../task-queries.service.js';
import { TaskRows } from '../task-rows.js';
import { isSettled } from '../task-state-machine.js';
import { RunPage } from './history.views.js';
import { etagOf, preferredWait, versionsIn } from './task-headers.js';
import { CreateResearchTaskInput, TaskQuery } from './task.inputs.js';
import { TaskPage, TaskView } from './task.views.js';

@ApiTags('Tasks')
@Controller('v1/research-tasks')
@Roles('asker')
export class TasksController {
  constructor(
    private readonly submission: TaskSubmission,
    private readonly cancellation: TaskCancellation,
    private readonly subscriptions: TaskSubscriptions,
    private readonly tasks: TaskQueries,
    private readonly rows: TaskRows,
    private readonly presenter: TaskPresenter,
  ) {}

  @Post()
  @Unmetered()
  @Operation('Ask a question', TaskView, 202)
  @ApiResponse({ status: 200, type: TaskView, description: 'The task settled within the wait' })
  @ApiHeader({
    name: 'idempotency-key',
    required: true,
    description: 'New for each question, and the same for its retries.',
  })
  @ApiHeader({
    name: 'prefer',
    required: false,
    description: `\`wait=N\` waits up to N seconds, at most ${MAX_WAIT_SECONDS}.`,
  })
  @OpenToVisitors()
  async createResearchTask(
    @Caller() caller: Principal,
    @Body() request: CreateResearchTaskInput,
    @Headers('idempotency-key') idempotencyKey: string | undefined,
    @Headers('prefer') prefer: string | undefined,
    @Traceparent() traceparent: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<TaskView> {
    const wait = preferredWait(prefer);
    const accepted = await this.submission.submit({ caller, request, idempotencyKey, traceparent });
    const task = await this.subscriptions.untilSettled(caller, accepted, wait);
    void reply
      .status(wait > 0 && isSettled(task.status) ? 200 : 202)
      .header('location', taskUrl(task.id));
    return this.show(caller, task, reply);
  }

  @Get()
  @Operation('List tasks, newest first', TaskPage)
  @OpenToVisitors()
  async researchTasks(@Caller() caller: Principal, @Query() query: TaskQuery): Promise<TaskPage> {
    return this.presenter.page(caller, await this.tasks.list(caller, query));
  }

  @Get(':taskId')
  @Operation('Read a task', TaskView)
  @ApiHeader({
    name: 'if-none-match',
    required: false,
    description: 'Gives 304 while the task is unchanged and has no result.',
  })
  @OpenToVisitors()
  async researchTask(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Headers('if-none-match') ifNoneMatch: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<TaskView> {
    const task = await this.tasks.get(caller, taskId);
    // An answer can be withdrawn without a new version, so a copy of one is never called fresh.
    if (task.artifactSha256 === null && versionsIn(ifNoneMatch)?.includes(task.version))
      void reply.status(304);
    return this.show(caller, task, reply);
  }

  @Post(':taskId/cancellation')
  @Unmetered()
  @Operation('Cancel a task', TaskView)
  @ApiHeader({
    name: 'if-match',
    required: false,
    description: 'Cancel only if the task still has this ETag.',
  })
  @OpenToVisitors()
  async cancelResearchTask(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Headers('if-match') ifMatch: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<TaskView> {
    return this.show(
      caller,
      await this.cancellation.cancel(caller, taskId, versionsIn(ifMatch)),
      reply,
    );
  }

  @Get(':taskId/report')
  @Operation("Get the report's exact bytes", ReportView)
  @OpenToVisitors()
  async report(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Buffer> {
    const { bytes, source } = await this.presenter.report(
      caller,
      await this.tasks.get(caller, taskId),
    );
    void reply.type('application/json; charset=utf-8');
    if (source === 'vault') void reply.header('footnote-degraded', 'vault-copy');
    return bytes;
  }

  @Get(':taskId/runs')
  @Operation("List a task's runs, oldest first, with their traces", RunPage)
  async runs(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Query() query: PageQuery,
  ): Promise<RunPage> {
    const task = await this.tasks.get(caller, taskId);
    return RunPage.of(await this.rows.runs([task.id]), query);
  }

  private show(caller: Principal, task: Task, reply: FastifyReply): Promise<TaskView> {
    void reply.header('etag', etagOf(task.version));
    return this.presenter.view(caller, task);
  }
}
