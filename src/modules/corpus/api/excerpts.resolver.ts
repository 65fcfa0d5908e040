import { Args, Query, Resolver } from '@nestjs/graphql';
import { Caller, OpenToVisitors, type Principal, Roles } from '../../auth/index.js';
import { DocumentCatalog } from '../catalog/document-catalog.js';
import { ExcerptArgs } from './excerpt.inputs.js';
import { excerptOf } from './excerpt.js';
import { ExcerptView } from './excerpt.views.js';

@Resolver()
export class ExcerptsResolver {
  constructor(private readonly catalog: DocumentCatalog) {}

  @Query(() => ExcerptView, { description: 'Read a span of a stored text, with its surroundings.' })
  @Roles('asker', 'curator', 'reviewer')
  @OpenToVisitors()
  async documentExcerpt(
    @Caller() caller: Principal,
    @Args() span: ExcerptArgs,
  ): Promise<ExcerptView> {
    const { scope, documentId, documentVersion } = span;
    return excerptOf(await this.catalog.text(caller, { scope, documentId, documentVersion }), span);
  }
}
