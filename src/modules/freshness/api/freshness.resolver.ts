import {
  Args,
  Context,
  ID,
  Mutation,
  Parent,
  Query,
  ResolveField,
  Resolver,
} from '@nestjs/graphql';
import { requestLoader } from '../../../common/graphql/request-loader.js';
import { type GraphqlContext, Traceparent } from '../../../common/http/request-of.js';
import { unavailable } from '../../artifacts/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { REPORT_LOOKUP, TaskPresenter, TaskView } from '../../tasks/index.js';
import { FreshnessService } from '../freshness.service.js';
import { StaleReportQuery } from './freshness.inputs.js';
import { FreshnessView, StaleReportPage } from './freshness.views.js';

@Resolver(() => TaskView)
@Roles('asker')
export class FreshnessResolver {
  /** Batches the lookups of one GraphQL request, which all have the same caller. */
  private readonly freshnessOf = requestLoader(
    async (requests: readonly { caller: Principal; task: TaskView }[]) =>
      requests[0]
        ? this.service.ofViews(
            requests[0].caller,
            requests.map(({ task }) => task),
          )
        : [],
  );

  constructor(
    private readonly service: FreshnessService,
    private readonly presenter: TaskPresenter,
  ) {}

  @ResolveField(() => FreshnessView, {
    nullable: true,
    description: 'Null until the task has a result.',
  })
  freshness(
    @Caller() caller: Principal,
    @Parent() task: TaskView,
    @Context() context: GraphqlContext,
  ): Promise<FreshnessView | null> {
    const reading = task[REPORT_LOOKUP];
    if (reading && reading.state !== 'available') throw unavailable(reading.state);
    return this.freshnessOf(context, { caller, task });
  }

  @Query(() => StaleReportPage, { description: 'Newest task first.' })
  staleReports(
    @Caller() caller: Principal,
    @Args() query: StaleReportQuery,
  ): Promise<StaleReportPage> {
    return this.service.listStale(caller, query);
  }

  @Mutation(() => TaskView, {
    description: 'Asks the question again, of the live corpus versions.',
  })
  async renewResearchTask(
    @Caller() caller: Principal,
    @Args('taskId', { type: () => ID }) taskId: string,
    @Args('idempotencyKey', { type: () => String, nullable: true })
    idempotencyKey: string | null | undefined,
    @Traceparent() traceparent: string,
  ): Promise<TaskView> {
    return this.presenter.view(
      caller,
      await this.service.askAgain(caller, taskId, idempotencyKey, traceparent),
    );
  }
}
