import { ArgsType, Float, ID, InputType } from '@nestjs/graphql';
import { IsArray, IsIn, IsObject, IsOptional } from 'class-validator';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, Flag, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { IsScope } from '../../corpus/index.js';
import { SEVERITIES, type Severity } from '../cases/evaluation-case.js';
import { IsSuiteName, OptionalNumber, OptionalText } from './validators.js';

@InputType()
export class CreateSuiteInput {
  @ApiField(() => String, 'The scope that its cases ask about.')
  @IsScope()
  scope!: string;

  @ApiField(() => String, 'A name that is taken gets a new version.')
  @IsSuiteName()
  name!: string;

  @ApiField(() => [GraphQLJSON], 'The lines of a `questions.jsonl`.')
  @IsArray()
  cases!: unknown[];
}

@InputType('AddSuiteCaseInput')
export class CaseFromTaskInput {
  @ApiField(() => String, 'The name of the suite, which is made if it is new.')
  @IsSuiteName()
  suite!: string;

  @ApiField(() => String, "The suite's scope. By default the task's first.", OPTIONAL)
  @IsOptional()
  @IsScope()
  scope?: string | null;

  @ApiField(() => ID, 'A task that has ended or needs a person.', OPTIONAL)
  @OptionalText(100)
  taskId?: string | null;

  @ApiField(() => ID, 'In place of `taskId`.', OPTIONAL)
  @OptionalText(100)
  handoffId?: string | null;

  @ApiField(() => String, 'By default `normal`.', { optional: true, values: SEVERITIES })
  @IsOptional()
  @IsIn(SEVERITIES)
  severity?: Severity | null;

  @ApiField(() => GraphQLJSON, 'Fields of a case to assert in place of what happened.', OPTIONAL)
  @IsOptional()
  @IsObject()
  expected?: object | null;
}

@ArgsType()
export class SuiteQuery extends PageQuery {
  @ApiField(() => String, 'Only those of this scope.', OPTIONAL)
  @OptionalText(100)
  scope?: string | null;

  @ApiField(() => String, 'Only the versions of this suite.', OPTIONAL)
  @OptionalText(100)
  name?: string | null;
}

@ArgsType()
export class SuiteCasesArgs extends PageQuery {
  @ApiField(() => ID, 'One version of a suite.')
  @OptionalText(100)
  suiteId!: string;
}

@InputType('RequireSuiteInput')
export class RequiredSuiteInput {
  @ApiField(() => String, 'The name of a suite of this scope.')
  @IsSuiteName()
  suite!: string;

  @Flag('Whether new corpus versions must pass it too.')
  holdsCorpus?: boolean | null;

  @ApiField(() => Float, 'The least share of right answers, from 0 to 1.', OPTIONAL)
  @OptionalNumber(0, 1)
  minRight?: number | null;
}
