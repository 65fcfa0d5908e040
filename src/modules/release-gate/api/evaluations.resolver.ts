import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { EvaluationQueriesService } from '../evaluations/evaluation-queries.service.js';
import { EvaluationRequestsService } from '../evaluations/evaluation-requests.service.js';
import { CreateEvaluationInput, EvaluationResultsArgs } from './evaluation.inputs.js';
import { CaseResultPage, EvaluationPage, EvaluationView } from './evaluation.views.js';

@Resolver()
@Roles('curator', 'operator')
export class EvaluationsResolver {
  constructor(
    private readonly requests: EvaluationRequestsService,
    private readonly queries: EvaluationQueriesService,
  ) {}

  @Mutation(() => EvaluationView, { description: 'Runs a suite.' })
  createEvaluation(
    @Caller() caller: Principal,
    @Args('input') input: CreateEvaluationInput,
  ): Promise<EvaluationView> {
    return this.requests.create(caller, input);
  }

  @Query(() => EvaluationPage, { description: 'Newest first.' })
  evaluations(@Caller() caller: Principal, @Args() query: PageQuery): Promise<EvaluationPage> {
    return this.queries.list(caller, query);
  }

  @Query(() => EvaluationView, { description: 'Read an evaluation.' })
  evaluation(
    @Caller() caller: Principal,
    @Args('evaluationId', { type: () => ID }) evaluationId: string,
  ): Promise<EvaluationView> {
    return this.queries.get(caller, evaluationId);
  }

  @Query(() => CaseResultPage, { description: 'List the result of each case.' })
  evaluationResults(
    @Caller() caller: Principal,
    @Args() { evaluationId, ...query }: EvaluationResultsArgs,
  ): Promise<CaseResultPage> {
    return this.queries.results(caller, evaluationId, query);
  }
}
