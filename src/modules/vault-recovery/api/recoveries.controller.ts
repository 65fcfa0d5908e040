import { Body, Controller, Delete, Get, Param, Post, Query, UseInterceptors } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Operation, PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { VaultOutageInterceptor } from '../../vault/index.js';
import { RecoveryPromotionService } from '../import/recovery-promotion.service.js';
import { RecoveriesService } from '../import/recoveries.service.js';
import { RecoveryImportService } from '../import/recovery-import.service.js';
import { PromoteRecoveryInput, RecoveryItemQuery, StartRecoveryInput } from './recovery.inputs.js';
import { RecoveryItemPage, RecoveryPage, RecoveryView } from './recovery.views.js';

@ApiTags('Vault')
@Controller('v1/vault/recoveries')
@Roles('operator')
@UseInterceptors(VaultOutageInterceptor)
export class RecoveriesController {
  constructor(
    private readonly service: RecoveriesService,
    private readonly imports: RecoveryImportService,
    private readonly promotion: RecoveryPromotionService,
  ) {}

  @Post()
  @Operation('Start a recovery', RecoveryView, 201)
  @ApiBody({ type: StartRecoveryInput, required: false })
  startRecovery(
    @Caller() caller: Principal,
    @Body() input: StartRecoveryInput,
  ): Promise<RecoveryView> {
    return this.service.start(caller, input);
  }

  @Get()
  @Operation('List recoveries, newest first', RecoveryPage)
  recoveries(@Query() query: PageQuery): Promise<RecoveryPage> {
    return this.service.list(query);
  }

  @Get(':recoveryId')
  @Operation('Get a recovery, with its preview', RecoveryView)
  recovery(@Param('recoveryId') recoveryId: string): Promise<RecoveryView> {
    return this.service.get(recoveryId);
  }

  @Get(':recoveryId/items')
  @Operation("List a recovery's artifacts, with their outcomes", RecoveryItemPage)
  recoveryItems(
    @Param('recoveryId') recoveryId: string,
    @Query() query: RecoveryItemQuery,
  ): Promise<RecoveryItemPage> {
    return this.service.items(recoveryId, query);
  }

  @Post(':recoveryId/imports')
  @Operation('Verify the next artifacts and copy them to quarantine', RecoveryView)
  importRecovery(@Param('recoveryId') recoveryId: string): Promise<RecoveryView> {
    return this.imports.step(recoveryId);
  }

  @Post(':recoveryId/promotion')
  @Operation('Confirm the preview, and promote', RecoveryView)
  promoteRecovery(
    @Caller() caller: Principal,
    @Param('recoveryId') recoveryId: string,
    @Body() input: PromoteRecoveryInput,
  ): Promise<RecoveryView> {
    return this.promotion.promote(caller, recoveryId, input.previewSha256);
  }

  @Delete(':recoveryId')
  @Operation('Discard a recovery that has not been promoted', RecoveryView)
  discardRecovery(
    @Caller() caller: Principal,
    @Param('recoveryId') recoveryId: string,
  ): Promise<RecoveryView> {
    return this.service.discard(caller.subject, recoveryId);
  }
}
