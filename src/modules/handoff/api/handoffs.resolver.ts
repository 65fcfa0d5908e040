import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { HandoffDecisions } from '../handoff-decisions.service.js';
import { HandoffQueries } from '../handoff-queries.service.js';
import { DecisionInput, HandoffQuery } from './handoff.inputs.js';
import { HandoffPage, HandoffView, RejectionView } from './handoff.views.js';

@Resolver()
export class HandoffsResolver {
  constructor(
    private readonly queries: HandoffQueries,
    private readonly decisions: HandoffDecisions,
  ) {}

  @Query(() => HandoffPage, { description: 'List handoffs, newest first.' })
  @Roles('reviewer')
  handoffs(@Caller() caller: Principal, @Args() query: HandoffQuery): Promise<HandoffPage> {
    return this.queries.list(caller, query);
  }

  @Query(() => HandoffView, { description: 'Read a handoff.' })
  @Roles('reviewer')
  handoff(
    @Caller() caller: Principal,
    @Args('handoffId', { type: () => ID }) handoffId: string,
  ): Promise<HandoffView> {
    return this.queries.get(caller, handoffId);
  }

  @Query(() => RejectionView, { description: 'Read why a reviewer rejected a task.' })
  @Roles('asker')
  rejection(
    @Caller() caller: Principal,
    @Args('taskId', { type: () => ID }) taskId: string,
  ): Promise<RejectionView> {
    return this.queries.rejection(caller, taskId);
  }

  @Mutation(() => HandoffView, { description: 'Decide a handoff.' })
  @Roles('reviewer')
  decideHandoff(
    @Caller() caller: Principal,
    @Args('handoffId', { type: () => ID }) handoffId: string,
    @Args('input') input: DecisionInput,
  ): Promise<HandoffView> {
    return this.decisions.decide(caller, handoffId, input);
  }
}
