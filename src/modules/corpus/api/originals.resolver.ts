import { Args, Mutation, Resolver } from '@nestjs/graphql';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { OriginalsService } from '../originals/originals.service.js';
import { DocumentVersionPath } from './corpus.inputs.js';
import { OriginalLinkView } from './original.views.js';

@Resolver()
export class OriginalsResolver {
  constructor(private readonly originals: OriginalsService) {}

  @Mutation(() => OriginalLinkView, {
    description: 'Make a link to the file that a version was read from, for a browser.',
  })
  @Roles('asker', 'curator', 'reviewer')
  createOriginalLink(
    @Caller() caller: Principal,
    @Args() path: DocumentVersionPath,
  ): Promise<OriginalLinkView> {
    return this.originals.link(caller, path);
  }
}
