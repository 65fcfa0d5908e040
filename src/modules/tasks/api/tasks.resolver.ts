import {
  Args,
  Context,
  ID,
  Int,
  Mutation,
  Parent,
  Query,
  ResolveField,
  Resolver,
  Subscription,
} from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { requestLoader } from '../../../common/graphql/request-loader.js';
import { type GraphqlContext, Traceparent } from '../../../common/http/request-of.js';
import { ReportView, unavailable } from '../../artifacts/index.js';
import { Caller, OpenToVisitors, type Principal, Roles, Unmetered } from '../../auth/index.js';
import type { TaskEvent } from '../entities/task-event.entity.js';
import { StreamTokens } from '../streams/stream-tokens.service.js';
import { MAX_WAIT_SECONDS, TaskSubscriptions } from '../streams/task-subscriptions.service.js';
import { TaskSubmission } from '../submission/task-submission.service.js';
import { TaskCancellation } from '../task-cancellation.service.js';
import { TaskPresenter } from '../task-presenter.js';
import { TaskQueries } from '../task-queries.service.js';
import { TaskRows } from '../task-rows.js';
import { RunPage, StreamTokenView, TaskEventView } from './history.views.js';
import { CreateResearchTaskInput, TaskQuery } from './task.inputs.js';
import { REPORT_LOOKUP, TaskPage, TaskView } from './task.views.js';

const TaskId = () => Args('taskId', { type: () => ID });
const OptionalInt = (name: string, description: string) =>
  Args(name, { type: () => Int, nullable: true, description });

@Resolver(() => TaskView)
@Roles('asker')
export class TasksResolver {
  private readonly runsOf = requestLoader(async (taskIds: readonly string[]) => {
    const runs = await this.rows.runs(taskIds);
    return taskIds.map((id) => runs.filter(({ taskId }) => taskId === id));
  });

  constructor(
    private readonly submission: TaskSubmission,
    private readonly cancellation: TaskCancellation,
    private readonly subscriptions: TaskSubscriptions,
    private readonly tokens: StreamTokens,
    private readonly tasks: TaskQueries,
    private readonly rows: TaskRows,
    private readonly presenter: TaskPresenter,
  ) {}

  @Query(() => TaskView, { nullable: true, description: 'Read a task.' })
  @OpenToVisitors()
  async researchTask(@Caller() caller: Principal, @TaskId() taskId: string): Promise<TaskView> {
    return this.presenter.view(caller, await this.tasks.get(caller, taskId));
  }

  @Query(() => TaskPage, { description: 'Newest first.' })
  @OpenToVisitors()
  async researchTasks(@Caller() caller: Principal, @Args() query: TaskQuery): Promise<TaskPage> {
    return this.presenter.page(caller, await this.tasks.list(caller, query));
  }

  @Mutation(() => TaskView, { description: 'Ask a question.' })
  @Unmetered()
  @OpenToVisitors()
  async createResearchTask(
    @Caller() caller: Principal,
    @Args('input') request: CreateResearchTaskInput,
    @Args('idempotencyKey') idempotencyKey: string,
    @OptionalInt('waitSeconds', `Wait for the task to settle, at most ${MAX_WAIT_SECONDS} seconds.`)
    waitSeconds: number | null | undefined,
    @Traceparent() traceparent: string,
  ): Promise<TaskView> {
    const accepted = await this.submission.submit({ caller, request, idempotencyKey, traceparent });
    return this.presenter.view(
      caller,
      await this.subscriptions.untilSettled(caller, accepted, waitSeconds ?? 0),
    );
  }

  @Mutation(() => TaskView, { description: 'Cancel a task.' })
  @Unmetered()
  @OpenToVisitors()
  async cancelResearchTask(
    @Caller() caller: Principal,
    @TaskId() taskId: string,
    @OptionalInt('expectedVersion', 'Cancel only if the task is still at this version.')
    expectedVersion?: number | null,
  ): Promise<TaskView> {
    const expected = typeof expectedVersion === 'number' ? [expectedVersion] : undefined;
    return this.presenter.view(caller, await this.cancellation.cancel(caller, taskId, expected));
  }

  @Mutation(() => StreamTokenView, { description: 'Make a token for a browser EventSource.' })
  createStreamToken(
    @Caller() caller: Principal,
    @TaskId() taskId: string,
  ): Promise<StreamTokenView> {
    return this.tokens.issue(caller, taskId);
  }

  @Subscription(() => TaskEventView, {
    description: 'Over graphql-sse, at /graphql/stream. It completes after the terminal event.',
    resolve: ({ type, data }: TaskEvent): TaskEventView => ({ type, ...data }),
  })
  @OpenToVisitors()
  async taskEvents(
    @Caller() caller: Principal,
    @Context() { signal }: GraphqlContext & { signal: AbortSignal },
    @TaskId() taskId: string,
    @OptionalInt('afterVersion', 'Resume after this version.') afterVersion?: number | null,
  ): Promise<AsyncIterable<TaskEvent>> {
    return this.subscriptions.events(
      caller,
      await this.tasks.get(caller, taskId),
      afterVersion ?? -1,
      signal,
    );
  }

  @ResolveField(() => ReportView, {
    nullable: true,
    description: 'Null until the task has a result.',
  })
  @OpenToVisitors()
  report(@Parent() { [REPORT_LOOKUP]: lookup }: TaskView): ReportView | null {
    if (lookup && lookup.state !== 'available') throw unavailable(lookup.state);
    return lookup?.report ?? null;
  }

  @ResolveField(() => RunPage, { description: 'Oldest first.' })
  async runs(
    @Parent() { taskId }: TaskView,
    @Context() context: GraphqlContext,
    @Args() query: PageQuery,
  ): Promise<RunPage> {
    return RunPage.of(await this.runsOf(context, taskId), query);
  }
}
