import { Body, Controller, Get, Post, Query, UseInterceptors } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { VaultListQuery, VaultOutageInterceptor, VaultStepInput } from '../../vault/index.js';
import { BackfillService } from '../coverage/backfill.service.js';
import { CoverageService } from '../coverage/coverage.service.js';
import { ExclusionsService } from '../coverage/exclusions.service.js';
import { CoverageQuery, ExcludeTaskInput } from './coverage.inputs.js';
import {
  BackfillStepView,
  CoverageView,
  ExclusionPage,
  ExclusionView,
  GapPage,
} from './coverage.views.js';

@ApiTags('Vault')
@Controller('v1/vault')
@Roles('operator')
@UseInterceptors(VaultOutageInterceptor)
export class CoverageController {
  constructor(
    private readonly coverage: CoverageService,
    private readonly backfill: BackfillService,
    private readonly exclusions: ExclusionsService,
  ) {}

  @Get('coverage')
  @Operation('How many reports would outlive the database', CoverageView)
  vaultCoverage(@Query() { projectId }: CoverageQuery): Promise<CoverageView> {
    return this.coverage.summary(projectId);
  }

  @Get('gaps')
  @Operation('List the reports that the vault does not have', GapPage)
  vaultGaps(@Query() query: VaultListQuery): Promise<GapPage> {
    return this.coverage.gaps(query);
  }

  @Post('backfills')
  @Operation('Stage the next reports that the vault lacks', BackfillStepView)
  @ApiBody({ type: VaultStepInput, required: false })
  backfillVault(@Body() input: VaultStepInput): Promise<BackfillStepView> {
    return this.backfill.step(input.cursor);
  }

  @Get('exclusions')
  @Operation('List exclusions', ExclusionPage)
  vaultExclusions(@Query() query: VaultListQuery): Promise<ExclusionPage> {
    return this.exclusions.list(query);
  }

  @Post('exclusions')
  @Operation('Approve that the vault lacks one report', ExclusionView, 201)
  createVaultExclusion(
    @Caller() caller: Principal,
    @Body() input: ExcludeTaskInput,
  ): Promise<ExclusionView> {
    return this.exclusions.exclude(caller, input);
  }
}
