import { UseInterceptors } from '@nestjs/common';
import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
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

@Resolver()
@Roles('operator')
@UseInterceptors(VaultOutageInterceptor)
export class VaultResolver {
  constructor(
    private readonly receipts: ReceiptsService,
    private readonly holds: LegalHoldsService,
    private readonly tombstones: TombstonesService,
    private readonly scrub: ReceiptScrub,
  ) {}

  @Query(() => VaultView, { description: "The vault's identity, health and backlog." })
  vault(): Promise<VaultView> {
    return this.receipts.status();
  }

  @Query(() => ReceiptPage, { description: 'List receipts, newest first.' })
  vaultReceipts(@Args() query: ReceiptQuery): Promise<ReceiptPage> {
    return this.receipts.list(query);
  }

  @Query(() => ReceiptView, { description: "Get a task's receipt." })
  vaultReceipt(@Args('taskId', { type: () => ID }) taskId: string): Promise<ReceiptView> {
    return this.receipts.get(taskId);
  }

  @Query(() => HoldPage, { description: 'List legal holds.' })
  vaultHolds(@Args() query: VaultListQuery): Promise<HoldPage> {
    return this.holds.list(query);
  }

  @Mutation(() => HoldView, { description: 'Place a legal hold.' })
  placeVaultHold(
    @Caller() caller: Principal,
    @Args('input') input: PlaceHoldInput,
  ): Promise<HoldView> {
    return this.holds.place(caller, input);
  }

  @Mutation(() => HoldView, { description: 'Release a legal hold.' })
  releaseVaultHold(
    @Caller() caller: Principal,
    @Args('holdId', { type: () => ID }) holdId: string,
  ): Promise<HoldView> {
    return this.holds.release(caller, holdId);
  }

  @Query(() => TombstonePage, { description: 'List tombstones.' })
  vaultTombstones(@Args() query: VaultListQuery): Promise<TombstonePage> {
    return this.tombstones.list(query);
  }

  @Mutation(() => TombstoneView, { description: 'Withdraw one report for good.' })
  createVaultTombstone(
    @Caller() caller: Principal,
    @Args('input') input: WithdrawReportInput,
  ): Promise<TombstoneView> {
    return this.tombstones.withdraw(caller, input);
  }

  @Mutation(() => ScrubStepView, { description: 'Verify the next receipts against the vault.' })
  scrubVault(@Args('input', { nullable: true }) input: VaultStepInput): Promise<ScrubStepView> {
    return this.scrub.step(input.cursor);
  }
}
