import { Controller, Get, Headers, Param, Post, Query, Res } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import {
  ApiExtraModels,
  ApiHeader,
  ApiProduces,
  ApiQuery,
  ApiResponse,
  ApiTags,
} from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation } from '../../../common/api/index.js';
import { EventStream, whileConnected } from '../../../common/http/event-stream.js';
import { Caller, OpenToVisitors, type Principal, Roles } from '../../auth/index.js';
import type { TaskEvent } from '../entities/task-event.entity.js';
import { StreamTokens } from '../streams/stream-tokens.service.js';
import { TaskSubscriptions } from '../streams/task-subscriptions.service.js';
import { TaskQueries } from '../task-queries.service.js';
import { isTerminal } from '../task-state-machine.js';
import { StreamTokenView, TaskEventMessageView, TaskEventView } from './history.views.js';
import { resumePoint } from './task-headers.js';

/** Nest's `@Sse` sends 200 before a handler can refuse, so the stream is opened by hand. */
@ApiTags('Tasks')
@Controller('v1/research-tasks/:taskId')
@Roles('asker')
export class TaskEventsController {
  constructor(
    private readonly tasks: TaskQueries,
    private readonly subscriptions: TaskSubscriptions,
    private readonly tokens: StreamTokens,
  ) {}

  @Get('events')
  @RouteConfig({ ticketFor: 'taskId' })
  @Operation('Follow a task as server-sent events', TaskEventMessageView)
  @ApiExtraModels(TaskEventView)
  @ApiProduces('text/event-stream')
  @ApiResponse({ status: 204, description: 'The terminal event has been seen already' })
  @ApiHeader({ name: 'last-event-id', required: false, description: 'Resume after this event.' })
  @ApiQuery({
    name: 'after',
    required: false,
    type: 'integer',
    description: 'Resume after this version.',
  })
  @ApiQuery({
    name: 'token',
    required: false,
    type: String,
    description: 'A stream token, in place of the key.',
  })
  @OpenToVisitors()
  async taskEvents(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
    @Headers('last-event-id') lastEventId: string | undefined,
    @Query('after') after: unknown,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const task = await this.tasks.get(caller, taskId);
    const version = resumePoint(taskId, lastEventId, after);
    if (isTerminal(task.status) && version === task.version) return reply.status(204).send();
    const events = this.subscriptions.events(caller, task, version, whileConnected(reply));
    await new EventStream(reply).pipe(framed(events));
  }

  @Post('stream-tokens')
  @Operation('Make a token for a browser EventSource', StreamTokenView, 201)
  createStreamToken(
    @Caller() caller: Principal,
    @Param('taskId') taskId: string,
  ): Promise<StreamTokenView> {
    return this.tokens.issue(caller, taskId);
  }
}

async function* framed(events: AsyncIterable<TaskEvent>): AsyncGenerator<string> {
  for await (const { taskId, version, type, data } of events) {
    yield `id: ${taskId}:${version}\nevent: ${type}\ndata: ${JSON.stringify(data)}\n\n`;
  }
}
