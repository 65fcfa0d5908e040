import { InputType } from '@nestjs/graphql';
import { IsIn, IsOptional, IsString, MaxLength } from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { type Rating, RATINGS } from '../../tasks/index.js';

const MAX_COMMENT_LENGTH = 2000;

@InputType()
export class FeedbackInput {
  @ApiField(() => String, 'What the asker thought of the report.', { values: RATINGS })
  @IsIn(RATINGS)
  rating!: Rating;

  @ApiField(
    () => String,
    `Up to ${MAX_COMMENT_LENGTH} characters. Curators read it, without the asker's name.`,
    OPTIONAL,
  )
  @IsOptional()
  @IsString()
  @MaxLength(MAX_COMMENT_LENGTH)
  comment?: string | null;
}
