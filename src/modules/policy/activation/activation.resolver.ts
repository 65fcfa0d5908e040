import { Args, ID, Mutation, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReleaseView } from '../api/release.views.js';
import { Activation } from './activation.service.js';

@Resolver()
export class ActivationResolver {
  constructor(private readonly activation: Activation) {}

  @Mutation(() => ReleaseView)
  @Roles('operator')
  activateRelease(
    @Caller() caller: Principal,
    @Args('releaseId', { type: () => ID }) releaseId: string,
    @Args('expectedActiveReleaseId', { type: () => ID, nullable: true })
    expectedActiveReleaseId?: string,
  ): Promise<ReleaseView> {
    return this.activation.activate(caller, releaseId, { expectedActiveReleaseId });
  }

  @Mutation(() => ReleaseView)
  @Roles('operator')
  rollBackRelease(
    @Caller() caller: Principal,
    @Args('releaseId', { type: () => ID }) releaseId: string,
  ): Promise<ReleaseView> {
    return this.activation.rollBack(caller, releaseId);
  }
}
