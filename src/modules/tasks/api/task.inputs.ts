import { applyDecorators } from '@nestjs/common';
import { ArgsType, ID, InputType, Int } from '@nestjs/graphql';
import { Transform, Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsIn,
  IsInt,
  IsObject,
  IsOptional,
  IsString,
  Length,
  Max,
  MaxLength,
  Min,
  ValidateNested,
} from 'class-validator';
import { ApiField, IsTime, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { IsScopeList, MAX_SCOPES } from '../../corpus/index.js';
import { REPORT_FORMATS, type ReportFormat } from '../../planners/index.js';
import { DocumentFilterInput, FilterField, QueriesField } from '../../retrieval/index.js';
import type { LooseRequest } from '../task-request.js';
import { STATUSES, type TaskStatus } from '../task-state-machine.js';

const coded = (code: string, message: string) => ({ context: { code }, message });
const STEPS = coded('INVALID_MAX_STEPS', '$property must be a whole number from 1 to 12');
const CHUNKS = coded('INVALID_EVIDENCE_LIMIT', '$property must be a whole number from 1 to 10');

export const IsQuestion = () =>
  applyDecorators(
    Transform(({ value }: { value: unknown }) =>
      typeof value === 'string' ? value.trim() : value,
    ),
    Length(
      2,
      2000,
      coded('INVALID_QUESTION_LENGTH', '$property must have 2 to 2000 characters after trimming'),
    ),
    IsString(),
  );

@InputType()
export class TaskOutputInput {
  @ApiField(() => String, 'With `claim-check-v1`, `question` holds a statement to check.', {
    optional: true,
    values: REPORT_FORMATS,
  })
  @IsOptional()
  @IsIn(REPORT_FORMATS)
  format?: ReportFormat | null;
}

@InputType()
export class TaskLimitsInput {
  @ApiField(() => Int, 'Planner steps: 1 to 12, by default 8.', { optional: true, example: 8 })
  @IsOptional()
  @IsInt(STEPS)
  @Min(1, STEPS)
  @Max(12, STEPS)
  maxSteps?: number | null;

  @ApiField(() => Int, 'Passages shown to the planner: 1 to 10, by default 6.', {
    optional: true,
    example: 6,
  })
  @IsOptional()
  @IsInt(CHUNKS)
  @Min(1, CHUNKS)
  @Max(10, CHUNKS)
  maxEvidenceChunks?: number | null;
}

@InputType('ScopeVersionInput')
export class PinnedCorpusInput {
  @ApiField(() => String, 'One of the scopes in `corpusScope`.')
  @IsString()
  scope!: string;

  @ApiField(() => ID, 'A corpus version of that scope.')
  @IsString()
  version!: string;
}

@InputType()
export class CreateResearchTaskInput implements LooseRequest {
  @ApiField(() => String, '2 to 2000 characters after trimming.', {
    example: 'What happens when a task runs out of retries?',
  })
  @IsQuestion()
  question!: string;

  @QueriesField()
  queries?: string[] | null;

  @ApiField(() => ID, 'The task whose question this one follows up.', {
    optional: true,
    example: null,
  })
  @IsOptional()
  @IsString()
  followUpTo?: string | null;

  @ApiField(() => [String], `1 to ${MAX_SCOPES} scopes. By default those followed up, or all.`, {
    optional: true,
    example: ['public-engineering-docs'],
  })
  @IsOptional()
  @IsScopeList()
  corpusScope?: string[] | null;

  @FilterField()
  filter?: DocumentFilterInput | null;

  @ApiField(() => TaskOutputInput, 'By default a `grounded-report-v1`.', OPTIONAL)
  @IsOptional()
  @IsObject()
  @ValidateNested()
  @Type(() => TaskOutputInput)
  output?: TaskOutputInput | null;

  @ApiField(() => TaskLimitsInput, 'Bounds on the work.', OPTIONAL)
  @IsOptional()
  @IsObject()
  @ValidateNested()
  @Type(() => TaskLimitsInput)
  limits?: TaskLimitsInput | null;

  @ApiField(() => [PinnedCorpusInput], 'Older corpus versions to use in place of the newest.', {
    optional: true,
    example: [],
  })
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(MAX_SCOPES)
  @IsObject({ each: true })
  @ValidateNested({ each: true })
  @Type(() => PinnedCorpusInput)
  corpora?: PinnedCorpusInput[] | null;

  @ApiField(() => [ID], 'Up to 100 document ids to leave out of the search.', {
    optional: true,
    example: [],
  })
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(100)
  @IsString({ each: true })
  excludeDocuments?: string[] | null;

  @ApiField(() => ID, 'The task that this one asks again.', { optional: true, example: null })
  @IsOptional()
  @IsString()
  supersedes?: string | null;
}

@ArgsType()
export class TaskQuery extends PageQuery {
  @ApiField(() => String, 'Only tasks with this status.', { optional: true, values: STATUSES })
  @IsOptional()
  @IsIn(STATUSES)
  status?: TaskStatus | null;

  @ApiField(
    () => String,
    'Only tasks whose question holds each of these words, in any case.',
    OPTIONAL,
  )
  @IsOptional()
  @IsString()
  @MaxLength(200)
  search?: string | null;

  @ApiField(() => String, 'Only questions, or only checks of statements.', {
    optional: true,
    values: REPORT_FORMATS,
  })
  @IsOptional()
  @IsIn(REPORT_FORMATS)
  format?: ReportFormat | null;

  @ApiField(() => String, 'Only tasks over this scope.', OPTIONAL)
  @IsOptional()
  @IsString()
  scope?: string | null;

  @ApiField(() => String, "Only this asker's tasks.", OPTIONAL)
  @IsOptional()
  @IsString()
  subject?: string | null;

  @ApiField(() => ID, 'Only tasks that ask this one again.', OPTIONAL)
  @IsOptional()
  @IsString()
  supersedes?: string | null;

  @ApiField(() => Date, 'Only tasks made at or after this time.', OPTIONAL)
  @IsOptional()
  @IsTime()
  createdAfter?: Date | null;

  @ApiField(() => Date, 'Only tasks made before this time.', OPTIONAL)
  @IsOptional()
  @IsTime()
  createdBefore?: Date | null;
}
