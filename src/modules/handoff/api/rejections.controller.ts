import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { HandoffQueries } from '../handoff-queries.service.js';
import { RejectionView } from './handoff.views.js';

@ApiTags('Handoffs')
@Controller('v1/research-tasks')
export class RejectionsController {
  constructor(private readonly queries: HandoffQueries) {}

  @Get(':taskId/rejection')
  @Roles('asker')
  @Operation('Read why a reviewer rejected a task', RejectionView)
  rejection(@Caller() caller: Principal, @Param('taskId') taskId: string): Promise<RejectionView> {
    return this.queries.rejection(caller, taskId);
  }
}
