import { ArgsType, Float, ID, InputType } from '@nestjs/graphql';
import { IsArray, IsOptional } from 'class-validator';
import { GraphQLJSON } from 'graphql-scalars';
import { ApiField, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { OptionalNumber, OptionalText } from './validators.js';

@InputType()
export class CreateEvaluationInput {
  @ApiField(() => String, 'The scope to ask. The built-in suite needs none.', OPTIONAL)
  @OptionalText(100)
  scope?: string | null;

  @ApiField(() => String, 'The name of a suite of that scope, or `built-in`.', OPTIONAL)
  @OptionalText(100)
  suite?: string | null;

  @ApiField(() => [GraphQLJSON], 'In place of `suite`: the lines of a `questions.jsonl`.', OPTIONAL)
  @IsOptional()
  @IsArray()
  cases?: unknown[] | null;

  @ApiField(() => ID, 'For operators: a release to compare with the active one.', OPTIONAL)
  @OptionalText(100)
  releaseId?: string | null;

  @ApiField(
    () => Float,
    'The least share of right answers, from 0 to 1. By default half.',
    OPTIONAL,
  )
  @OptionalNumber(0, 1)
  minRight?: number | null;
}

@ArgsType()
export class EvaluationResultsArgs extends PageQuery {
  @ApiField(() => ID, 'The evaluation.')
  @OptionalText(100)
  evaluationId!: string;
}
