import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { IsOptional, Length, Matches } from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { ScopePath } from '../../corpus/index.js';

@ArgsType()
export class AskedQuestionPath extends ScopePath {
  @ApiField(() => ID, 'The task that asked the question.')
  @Length(1, 100)
  taskId!: string;
}

@InputType()
export class FeedbackCaseInput {
  @ApiField(
    () => String,
    'Words that the right answer holds. Needed unless it was rated helpful.',
    OPTIONAL,
  )
  @IsOptional()
  @Matches(/\S/, { message: '$property must not be blank' })
  @Length(1, 2000)
  expected?: string | null;
}
