import { Body, Controller, Delete, Get, Param, Post, Query, UseInterceptors } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import { Operation } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReceiptScrub } from '../receipts/receipt-scrub.js';
import { ReceiptsService } from '../receipts/receipts.service.js';
import { LegalHoldsService } from '../withdrawal/legal-holds.service.js';
import { TombstonesService } from '../withdrawal/tombstones.service.js';
import { VaultOutageInterceptor } from './vault-outage.interceptor.js';
import {
  PlaceHoldInput,
  ReceiptQuery,
  VaultListQuery,
  VaultStepInput,
  WithdrawReportInput,
} from './vault.inputs.js';
import {
  HoldPage,
  HoldView,
  ReceiptPage,
  ReceiptView,
  ScrubStepView,
  TombstonePage,
  TombstoneView,
  VaultView,
} from './vault.views.js';

@ApiTags('Vault')
@Controller('v1/vault')
@Roles('operator')
@UseInterceptors(VaultOutageInterceptor)
export class VaultController {
  constructor(
    private readonly receipts: ReceiptsService,
    private readonly holds: LegalHoldsService,
    private readonly tombstones: TombstonesService,
    private readonly scrub: ReceiptScrub,
  ) {}

  @Get()
  @Operation("The vault's identity, health and backlog", VaultView)
  vault(): Promise<VaultView> {
    return this.receipts.status();
  }

  @Get('receipts')
  @Operation('List receipts, newest first', ReceiptPage)
  vaultReceipts(@Query() query: ReceiptQuery): Promise<ReceiptPage> {
    return this.receipts.list(query);
  }

  @Get('receipts/:taskId')
  @Operation("Get a task's receipt", ReceiptView)
  vaultReceipt(@Param('taskId') taskId: string): Promise<ReceiptView> {
    return this.receipts.get(taskId);
  }

  @Get('holds')
  @Operation('List legal holds', HoldPage)
  vaultHolds(@Query() query: VaultListQuery): Promise<HoldPage> {
    return this.holds.list(query);
  }

  @Post('holds')
  @Operation('Place a legal hold', HoldView, 201)
  placeVaultHold(@Caller() caller: Principal, @Body() input: PlaceHoldInput): Promise<HoldView> {
    return this.holds.place(caller, input);
  }

  @Delete('holds/:holdId')
  @Operation('Release a legal hold', HoldView)
  releaseVaultHold(
    @Caller() caller: Principal,
    @Param('holdId') holdId: string,
  ): Promise<HoldView> {
    return this.holds.release(caller, holdId);
  }

  @Get('tombstones')
  @Operation('List tombstones', TombstonePage)
  vaultTombstones(@Query() query: VaultListQuery): Promise<TombstonePage> {
    return this.tombstones.list(query);
  }

  @Post('tombstones')
  @Operation('Withdraw one report for good', TombstoneView, 201)
  createVaultTombstone(
    @Caller() caller: Principal,
    @Body() input: WithdrawReportInput,
  ): Promise<TombstoneView> {
    return this.tombstones.withdraw(caller, input);
  }

  @Post('scrubs')
  @Operation('Verify the next receipts against the vault', ScrubStepView)
  @ApiBody({ type: VaultStepInput, required: false })
  scrubVault(@Body() input: VaultStepInput): Promise<ScrubStepView> {
    return this.scrub.step(input.cursor);
  }
}
