import { ID, InputType } from '@nestjs/graphql';
import { Matches } from 'class-validator';
import { ApiField } from '../../../common/api/index.js';

@InputType()
export class CreateProjectInput {
  @ApiField(() => ID, 'Up to 63 lower-case letters, digits and hyphens.')
  @Matches(/^[a-z\d][a-z\d-]{0,62}$/, {
    message: '$property must be 1 to 63 lower-case letters, digits and hyphens',
  })
  projectId!: string;
}
