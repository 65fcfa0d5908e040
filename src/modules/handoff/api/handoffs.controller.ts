import { Body, Controller, Get, Headers, Param, Post, Query, Res } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { etagOf, versionsIn } from '../../tasks/index.js';
import { HandoffDecisions } from '../handoff-decisions.service.js';
import { HandoffQueries } from '../handoff-queries.service.js';
import { DecisionInput, HandoffQuery } from './handoff.inputs.js';
import { HandoffPage, HandoffView } from './handoff.views.js';

/** A tag that names no version of a task matches none. */
const NO_VERSION = -1;

@ApiTags('Handoffs')
@Controller('v1/handoffs')
export class HandoffsController {
  constructor(
    private readonly queries: HandoffQueries,
    private readonly decisions: HandoffDecisions,
  ) {}

  @Get()
  @Roles('reviewer')
  @Operation('List handoffs, newest first', HandoffPage)
  handoffs(@Caller() caller: Principal, @Query() query: HandoffQuery): Promise<HandoffPage> {
    return this.queries.list(caller, query);
  }

  @Get(':handoffId')
  @Roles('reviewer')
  @Operation('Read a handoff', HandoffView)
  async handoff(
    @Caller() caller: Principal,
    @Param('handoffId') handoffId: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<HandoffView> {
    const handoff = await this.queries.get(caller, handoffId);
    reply.header('etag', etagOf(handoff.stateVersion));
    return handoff;
  }

  @Post(':handoffId/decision')
  @Roles('reviewer')
  @Operation('Decide a handoff', HandoffView)
  @ApiHeader({ name: 'if-match', description: "The handoff's ETag.", required: false })
  decideHandoff(
    @Caller() caller: Principal,
    @Param('handoffId') handoffId: string,
    @Body() input: DecisionInput,
    @Headers('if-match') ifMatch?: string,
  ): Promise<HandoffView> {
    const named = versionsIn(ifMatch);
    const expectedVersion = named ? (named[0] ?? NO_VERSION) : input.expectedVersion;
    return this.decisions.decide(caller, handoffId, { ...input, expectedVersion });
  }
}
