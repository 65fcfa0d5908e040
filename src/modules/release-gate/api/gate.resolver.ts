import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReleaseView } from '../../policy/index.js';
import { DecisionQueriesService } from '../gate/decision-queries.service.js';
import { PromotionsService } from '../gate/promotions.service.js';
import { RollbacksService } from '../gate/rollbacks.service.js';
import { DecisionQuery, PromotionInput, RollbackInput } from './decision.inputs.js';
import { DecisionPage, DecisionView } from './decision.views.js';

@Resolver()
@Roles('operator')
export class GateResolver {
  constructor(
    private readonly promotions: PromotionsService,
    private readonly rollbacks: RollbacksService,
    private readonly decisions: DecisionQueriesService,
  ) {}

  @Mutation(() => DecisionView, { description: 'Sends a release through the gate.' })
  promoteRelease(
    @Caller() caller: Principal,
    @Args('releaseId', { type: () => ID }) releaseId: string,
    @Args('input', { nullable: true }) input: PromotionInput,
  ): Promise<DecisionView> {
    return this.promotions.begin(caller, releaseId, input);
  }

  @Mutation(() => ReleaseView, { description: 'Withdraws a release for good.' })
  rollBackRelease(
    @Caller() caller: Principal,
    @Args('releaseId', { type: () => ID }) releaseId: string,
    @Args('input', { nullable: true }) input: RollbackInput,
  ): Promise<ReleaseView> {
    return this.rollbacks.rollBack(caller, releaseId, input);
  }

  @Query(() => DecisionPage, { description: 'Newest first.' })
  releaseDecisions(@Args() query: DecisionQuery): Promise<DecisionPage> {
    return this.decisions.list(query);
  }

  @Query(() => DecisionView, { description: 'Read a decision.' })
  releaseDecision(@Args('decisionId', { type: () => ID }) id: string): Promise<DecisionView> {
    return this.decisions.get(id);
  }
}
