import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReleaseView } from '../../policy/index.js';
import { DecisionQueriesService } from '../gate/decision-queries.service.js';
import { PromotionsService } from '../gate/promotions.service.js';
import { RollbacksService } from '../gate/rollbacks.service.js';
import { DecisionQuery, PromotionInput, RollbackInput } from './decision.inputs.js';
import { DecisionPage, DecisionView } from './decision.views.js';

@ApiTags('Releases')
@Controller('v1')
@Roles('operator')
export class GateController {
  constructor(
    private readonly promotions: PromotionsService,
    private readonly rollbacks: RollbacksService,
    private readonly decisions: DecisionQueriesService,
  ) {}

  @Post('releases/:releaseId/promotion')
  @Operation('Send a release through the gate', DecisionView, 202)
  @ApiBody({ type: PromotionInput, required: false })
  promoteRelease(
    @Caller() caller: Principal,
    @Param('releaseId') releaseId: string,
    @Body() input: PromotionInput,
  ): Promise<DecisionView> {
    return this.promotions.begin(caller, releaseId, input);
  }

  @Post('releases/:releaseId/rollback')
  @Operation('Withdraw a release for good', ReleaseView)
  @ApiBody({ type: RollbackInput, required: false })
  rollBackRelease(
    @Caller() caller: Principal,
    @Param('releaseId') releaseId: string,
    @Body() input: RollbackInput,
  ): Promise<ReleaseView> {
    return this.rollbacks.rollBack(caller, releaseId, input);
  }

  @Get('release-decisions')
  @Operation("List the gate's decisions, newest first", DecisionPage)
  releaseDecisions(@Query() query: DecisionQuery): Promise<DecisionPage> {
    return this.decisions.list(query);
  }

  @Get('release-decisions/:decisionId')
  @Operation('Read a decision', DecisionView)
  releaseDecision(@Param('decisionId') decisionId: string): Promise<DecisionView> {
    return this.decisions.get(decisionId);
  }
}
