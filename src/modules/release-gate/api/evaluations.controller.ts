import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { LargeBody } from '../../corpus/index.js';
import { MAX_SUITE_BYTES } from '../cases/read-cases.js';
import { EvaluationQueriesService } from '../evaluations/evaluation-queries.service.js';
import { EvaluationRequestsService } from '../evaluations/evaluation-requests.service.js';
import { CreateEvaluationInput } from './evaluation.inputs.js';
import { CaseResultPage, EvaluationPage, EvaluationView } from './evaluation.views.js';

@ApiTags('Evaluation')
@Controller('v1/evaluations')
@Roles('curator', 'operator')
export class EvaluationsController {
  constructor(
    private readonly requests: EvaluationRequestsService,
    private readonly queries: EvaluationQueriesService,
  ) {}

  @Post()
  @LargeBody(MAX_SUITE_BYTES)
  @Operation('Run a suite', EvaluationView, 202)
  createEvaluation(
    @Caller() caller: Principal,
    @Body() input: CreateEvaluationInput,
  ): Promise<EvaluationView> {
    return this.requests.create(caller, input);
  }

  @Get()
  @Operation('List evaluations, newest first', EvaluationPage)
  evaluations(@Caller() caller: Principal, @Query() query: PageQuery): Promise<EvaluationPage> {
    return this.queries.list(caller, query);
  }

  @Get(':evaluationId')
  @Operation('Read an evaluation', EvaluationView)
  evaluation(
    @Caller() caller: Principal,
    @Param('evaluationId') evaluationId: string,
  ): Promise<EvaluationView> {
    return this.queries.get(caller, evaluationId);
  }

  @Get(':evaluationId/results')
  @Operation('List the result of each case', CaseResultPage)
  evaluationResults(
    @Caller() caller: Principal,
    @Param('evaluationId') evaluationId: string,
    @Query() query: PageQuery,
  ): Promise<CaseResultPage> {
    return this.queries.results(caller, evaluationId, query);
  }
}
