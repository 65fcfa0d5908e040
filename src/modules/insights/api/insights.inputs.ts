import { applyDecorators } from '@nestjs/common';
import { ArgsType, ID, InputType, Int, IntersectionType } from '@nestjs/graphql';
import { Type } from 'class-transformer';
import { IsIn, IsInt, IsOptional, Length, Matches, Max, Min } from 'class-validator';
import { ApiField, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { IsAccessList, ScopePath } from '../../corpus/index.js';
import { type Rating, RATINGS } from '../../tasks/index.js';
import { GAP_STATUSES, type GapStatus } from '../questions/question-rows.js';

export const DEFAULT_DAYS = 30;
const MAX_DAYS = 366;

const USAGE_TABLES = ['answer-rate', 'questions', 'cited-pages', 'uncited-pages', 'gaps'] as const;

const DaysField = () =>
  applyDecorators(
    ApiField(
      () => Int,
      `The last 1 to ${MAX_DAYS} days in UTC, by default ${DEFAULT_DAYS}.`,
      OPTIONAL,
    ),
    IsOptional(),
    Type(() => Number),
    IsInt(),
    Min(1),
    Max(MAX_DAYS),
  );

const IsText = (maxLength: number) =>
  applyDecorators(Length(1, maxLength), Matches(/\S/, { message: '$property must not be blank' }));

@ArgsType()
export class GapPath extends ScopePath {
  @ApiField(() => ID, 'A gap of the scope.')
  @Length(1, 100)
  gapId!: string;
}

@ArgsType()
export class GapQuery extends PageQuery {
  @ApiField(() => String, 'By default `open`.', { optional: true, values: GAP_STATUSES })
  @IsOptional()
  @IsIn(GAP_STATUSES)
  status?: GapStatus | null;
}

@ArgsType()
export class AskedQuestionQuery extends PageQuery {
  @ApiField(() => ID, 'Only those of this gap.', OPTIONAL)
  @IsOptional()
  @Length(1, 100)
  gapId?: string | null;

  @ApiField(() => String, 'Only those with this rating.', { optional: true, values: RATINGS })
  @IsOptional()
  @IsIn(RATINGS)
  rating?: Rating | null;
}

@ArgsType()
export class PeriodQuery {
  @DaysField()
  days?: number | null;
}

@ArgsType()
export class RankingQuery extends PageQuery {
  @DaysField()
  days?: number | null;
}

export class UsageCsvQuery extends PeriodQuery {
  @ApiField(() => String, 'What to export.', { values: USAGE_TABLES })
  @IsIn(USAGE_TABLES)
  table!: (typeof USAGE_TABLES)[number];
}

@InputType()
export class AnswerGapInput {
  @ApiField(() => String, 'The heading of the page, as plain text. The question makes a good one.')
  @IsText(300)
  title!: string;

  @ApiField(() => String, 'The answer in Markdown, up to 50,000 characters.')
  @IsText(50_000)
  answer!: string;

  @ApiField(
    () => [String],
    "Who may read it. By default, and at most, the scope's default list.",
    OPTIONAL,
  )
  @IsOptional()
  @IsAccessList()
  acl?: string[] | null;
}

// GraphQL takes a route's path and query as one list of arguments.

@ArgsType()
export class GapArgs extends IntersectionType(ScopePath, GapQuery) {}

@ArgsType()
export class AskedQuestionArgs extends IntersectionType(ScopePath, AskedQuestionQuery) {}

@ArgsType()
export class PeriodArgs extends IntersectionType(ScopePath, PeriodQuery) {}

@ArgsType()
export class RankingArgs extends IntersectionType(ScopePath, RankingQuery) {}
