import { Args, Query, Resolver } from '@nestjs/graphql';
import { Problem } from '../../../common/problem.js';
import { Caller, type Principal, Roles } from '../../auth/index.js';
import { DocumentCatalog } from '../catalog/document-catalog.js';
import { TextPositions } from '../citing/text-positions.js';
import { ExcerptArgs, ExcerptView, MAX_EXCERPT_PART } from './excerpt.views.js';

/** REST sends a stored text whole, as a raw file. GraphQL sends a bounded part of it. */
@Resolver()
export class ExcerptsResolver {
  constructor(private readonly catalog: DocumentCatalog) {}

  @Query(() => ExcerptView, { description: 'Read a span of a stored text, with its surroundings.' })
  @Roles('asker', 'curator', 'reviewer')
  async documentExcerpt(
    @Caller() caller: Principal,
    @Args() { startOffset, endOffset, margin, ...document }: ExcerptArgs,
  ): Promise<ExcerptView> {
    if (endOffset < startOffset || endOffset - startOffset > MAX_EXCERPT_PART) {
      throw Problem.invalid(`endOffset must be 0 to ${MAX_EXCERPT_PART} more than startOffset.`);
    }
    const text = await this.catalog.text(caller, document);
    const positions = new TextPositions(text);
    const from = positions.indexAt(Math.max(0, startOffset - (margin ?? 0)));
    const start = positions.indexAt(startOffset);
    const end = positions.indexAt(endOffset);
    const to = positions.indexAt(endOffset + (margin ?? 0));
    return {
      before: text.slice(from, start),
      quote: text.slice(start, end),
      after: text.slice(end, to),
      moreBefore: from > 0,
      moreAfter: to < text.length,
    };
  }
}
