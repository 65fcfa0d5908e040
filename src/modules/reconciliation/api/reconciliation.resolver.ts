import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Roles } from '../../auth/index.js';
import { FindingsService } from '../findings.service.js';
import { Reconciler } from '../reconciler.js';
import { FindingQuery, ReconcileInput } from './reconciliation.inputs.js';
import { FindingPage, PassView } from './reconciliation.views.js';

@Resolver()
@Roles('operator')
export class ReconciliationResolver {
  constructor(
    private readonly reconciler: Reconciler,
    private readonly recorded: FindingsService,
  ) {}

  @Mutation(() => PassView, { description: 'Run one pass of the scans now.' })
  reconcile(@Args('input', { nullable: true }) { scans }: ReconcileInput): Promise<PassView> {
    return this.reconciler.passNow(scans);
  }

  @Query(() => FindingPage, { description: 'List what scans have found, newest first.' })
  findings(@Args() query: FindingQuery): Promise<FindingPage> {
    return this.recorded.list(query);
  }
}
