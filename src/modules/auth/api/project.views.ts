import { ID, ObjectType } from '@nestjs/graphql';
import { ApiField, PageOf } from '../../../common/api/index.js';

@ObjectType('Project')
export class ProjectView {
  @ApiField(() => ID, 'The id of the project.')
  projectId!: string;

  @ApiField(() => Date, 'When it was made.')
  createdAt!: Date;
}

@ObjectType()
export class ProjectPage extends PageOf(ProjectView) {}
