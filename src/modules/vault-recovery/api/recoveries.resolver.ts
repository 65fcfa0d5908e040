import { UseInterceptors } from '@nestjs/common';
import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { VaultOutageInterceptor } from '../../vault/index.js';
import { RecoveryPromotionService } from '../import/recovery-promotion.service.js';
import { RecoveriesService } from '../import/recoveries.service.js';
import { RecoveryImportService } from '../import/recovery-import.service.js';
import { PromoteRecoveryInput, RecoveryItemArgs, StartRecoveryInput } from './recovery.inputs.js';
import { RecoveryItemPage, RecoveryPage, RecoveryView } from './recovery.views.js';

@Resolver()
@Roles('operator')
@UseInterceptors(VaultOutageInterceptor)
export class RecoveriesResolver {
  constructor(
    private readonly service: RecoveriesService,
    private readonly imports: RecoveryImportService,
    private readonly promotion: RecoveryPromotionService,
  ) {}

  @Mutation(() => RecoveryView, { description: 'Start a recovery.' })
  startRecovery(
    @Caller() caller: Principal,
    @Args('input', { nullable: true }) input: StartRecoveryInput,
  ): Promise<RecoveryView> {
    return this.service.start(caller, input);
  }

  @Query(() => RecoveryPage, { description: 'List recoveries, newest first.' })
  recoveries(@Args() query: PageQuery): Promise<RecoveryPage> {
    return this.service.list(query);
  }

  @Query(() => RecoveryView, { description: 'Get a recovery, with its preview.' })
  recovery(@Args('recoveryId', { type: () => ID }) recoveryId: string): Promise<RecoveryView> {
    return this.service.get(recoveryId);
  }

  @Query(() => RecoveryItemPage, {
    description: "List a recovery's artifacts, with their outcomes.",
  })
  recoveryItems(@Args() { recoveryId, ...query }: RecoveryItemArgs): Promise<RecoveryItemPage> {
    return this.service.items(recoveryId, query);
  }

  @Mutation(() => RecoveryView, {
    description: 'Verify the next artifacts and copy them to quarantine.',
  })
  importRecovery(
    @Args('recoveryId', { type: () => ID }) recoveryId: string,
  ): Promise<RecoveryView> {
    return this.imports.step(recoveryId);
  }

  @Mutation(() => RecoveryView, { description: 'Confirm the preview, and promote.' })
  promoteRecovery(
    @Caller() caller: Principal,
    @Args('recoveryId', { type: () => ID }) recoveryId: string,
    @Args('input') input: PromoteRecoveryInput,
  ): Promise<RecoveryView> {
    return this.promotion.promote(caller, recoveryId, input.previewSha256);
  }

  @Mutation(() => RecoveryView, { description: 'Discard a recovery that has not been promoted.' })
  discardRecovery(
    @Caller() caller: Principal,
    @Args('recoveryId', { type: () => ID }) recoveryId: string,
  ): Promise<RecoveryView> {
    return this.service.discard(caller.subject, recoveryId);
  }
}
