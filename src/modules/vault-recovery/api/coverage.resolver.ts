import { UseInterceptors } from '@nestjs/common';
import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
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

@Resolver()
@Roles('operator')
@UseInterceptors(VaultOutageInterceptor)
export class CoverageResolver {
  constructor(
    private readonly coverage: CoverageService,
    private readonly backfill: BackfillService,
    private readonly exclusions: ExclusionsService,
  ) {}

  @Query(() => CoverageView, { description: 'How many reports would outlive the database.' })
  vaultCoverage(@Args() { projectId }: CoverageQuery): Promise<CoverageView> {
    return this.coverage.summary(projectId);
  }

  @Query(() => GapPage, { description: 'List the reports that the vault does not have.' })
  vaultGaps(@Args() query: VaultListQuery): Promise<GapPage> {
    return this.coverage.gaps(query);
  }

  @Mutation(() => BackfillStepView, { description: 'Stage the next reports that the vault lacks.' })
  backfillVault(
    @Args('input', { nullable: true }) input: VaultStepInput,
  ): Promise<BackfillStepView> {
    return this.backfill.step(input.cursor);
  }

  @Query(() => ExclusionPage, { description: 'List exclusions.' })
  vaultExclusions(@Args() query: VaultListQuery): Promise<ExclusionPage> {
    return this.exclusions.list(query);
  }

  @Mutation(() => ExclusionView, { description: 'Approve that the vault lacks one report.' })
  createVaultExclusion(
    @Caller() caller: Principal,
    @Args('input') input: ExcludeTaskInput,
  ): Promise<ExclusionView> {
    return this.exclusions.exclude(caller, input);
  }
}
