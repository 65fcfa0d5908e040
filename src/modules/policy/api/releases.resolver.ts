import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { PageQuery } from '../../../common/api/index.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { ReleaseCatalogue } from '../releases/release-catalogue.service.js';
import { CreateReleaseInput } from './release.inputs.js';
import { ReleasePage, ReleaseView } from './release.views.js';

@Resolver()
export class ReleasesResolver {
  constructor(private readonly catalogue: ReleaseCatalogue) {}

  @Mutation(() => ReleaseView, { description: 'Make a release, without activating it.' })
  @Roles('operator')
  createRelease(
    @Caller() caller: Principal,
    @Args('input') input: CreateReleaseInput,
  ): Promise<ReleaseView> {
    return this.catalogue.create(caller, input);
  }

  @Query(() => ReleasePage, { description: 'List releases, newest first.' })
  @Roles('operator')
  releases(@Args() query: PageQuery): Promise<ReleasePage> {
    return this.catalogue.list(query);
  }

  @Query(() => ReleaseView, {
    description: 'Read a release, or with the id `active` the active one.',
  })
  @Roles('operator')
  release(@Args('releaseId', { type: () => ID }) releaseId: string): Promise<ReleaseView> {
    return this.catalogue.get(releaseId);
  }
}
