import { ObjectType } from '@nestjs/graphql';
import { ApiField } from '../../../common/api/index.js';

@ObjectType('OriginalLink')
export class OriginalLinkView {
  @ApiField(() => String, "Below the service's URL, and needs no key. For a PDF, add `#page=N`.")
  path!: string;

  @ApiField(() => Date, 'When the link stops working.')
  expiresAt!: Date;
}
