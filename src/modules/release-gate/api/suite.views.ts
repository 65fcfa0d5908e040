import { Float, ID, Int, ObjectType } from '@nestjs/graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';

@ObjectType('Suite')
export class SuiteView {
  @ApiField(() => ID, 'Of this version, which never changes.')
  suiteId!: string;

  @ApiField(() => ID, 'The project that it belongs to.')
  projectId!: string;

  @ApiField(() => String, 'The scope that its cases ask about.')
  scope!: string;

  @ApiField(() => String, 'Null for cases that came with an evaluation.', NULLABLE)
  name!: string | null;

  @ApiField(() => Int, 'From 1.')
  version!: number;

  @ApiField(() => String, 'The hash of its cases.')
  contentSha256!: string;

  @ApiField(() => Int, 'How many cases it has.')
  cases!: number;

  @ApiField(() => String, 'Who made it.')
  createdBy!: string;

  @ApiField(() => Date, 'When it was made.')
  createdAt!: Date;
}

@ObjectType()
export class SuitePage extends PageOf(SuiteView) {}

@ObjectType('SuiteCase')
export class SuiteCaseView {
  @ApiField(() => Int, 'Its place in the suite, from 0.')
  position!: number;

  @ApiField(() => ID, 'Unique in its suite.')
  caseId!: string;

  @ApiField(() => GraphQLJSON, 'Null once one of its documents has been erased.', NULLABLE)
  content!: object | null;
}

@ObjectType()
export class SuiteCasePage extends PageOf(SuiteCaseView) {}

@ObjectType('RequiredSuite')
export class RequiredSuiteView {
  @ApiField(() => ID, 'The project that the scope belongs to.')
  projectId!: string;

  @ApiField(() => String, 'The scope that requires it.')
  scope!: string;

  @ApiField(() => String, 'Every new release must pass the newest version of this suite.')
  suite!: string;

  @ApiField(() => Boolean, 'Whether new corpus versions must pass it too.')
  holdsCorpus!: boolean;

  @ApiField(() => Float, 'The least share of right answers.', NULLABLE)
  minRight!: number | null;
}
