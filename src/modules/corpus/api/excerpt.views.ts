import { ObjectType } from '@nestjs/graphql';
import { ApiField } from '../../../common/api/index.js';

@ObjectType('Excerpt')
export class ExcerptView {
  @ApiField(() => String, 'The margin before the span.')
  before!: string;

  @ApiField(() => String, 'The span.')
  quote!: string;

  @ApiField(() => String, 'The margin after it.')
  after!: string;

  @ApiField(() => Boolean, 'Whether the document starts before the excerpt.')
  moreBefore!: boolean;

  @ApiField(() => Boolean, 'Whether the document goes on after it.')
  moreAfter!: boolean;
}
