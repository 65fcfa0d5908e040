import { ID, InputType, ObjectType } from '@nestjs/graphql';
import { Matches } from 'class-validator';
import { ApiField, PageOf } from '../../../common/api/index.js';

@InputType()
export class CreateProjectInput {
  @ApiField(() => ID, 'Up to 63 lower-case letters, digits and hyphens.')
  @Matches(/^[a-z\d][a-z\d-]{0,62}$/, {
    message: '$property must be 1 to 63 lower-case letters, digits and hyphens',
  })
  projectId!: string;
}

@ObjectType('Project')
export class ProjectView {
  @ApiField(() => ID, 'The id of the project.')
  projectId!: string;

  @ApiField(() => Date, 'When it was made.')
  createdAt!: Date;
}

@ObjectType()
export class ProjectPage extends PageOf(ProjectView) {}
