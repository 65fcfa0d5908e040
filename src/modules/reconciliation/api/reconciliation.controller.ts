import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Roles } from '../../auth/index.js';
import { FindingsService } from '../findings.service.js';
import { Reconciler } from '../reconciler.js';
import { FindingQuery, ReconcileInput } from './reconciliation.inputs.js';
import { FindingPage, PassView } from './reconciliation.views.js';

@ApiTags('Operations')
@Controller('v1/reconciliation')
@Roles('operator')
export class ReconciliationController {
  constructor(
    private readonly reconciler: Reconciler,
    private readonly recorded: FindingsService,
  ) {}

  @Post('passes')
  @Operation('Run one pass of the scans now', PassView)
  @ApiBody({ type: ReconcileInput, required: false })
  reconcile(@Body() { scans }: ReconcileInput): Promise<PassView> {
    return this.reconciler.passNow(scans);
  }

  @Get('findings')
  @Operation('List what scans have found, newest first', FindingPage)
  findings(@Query() query: FindingQuery): Promise<FindingPage> {
    return this.recorded.list(query);
  }
}
