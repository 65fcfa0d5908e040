import { applyDecorators } from '@nestjs/common';
import { ID, Int } from '@nestjs/graphql';
import { IntersectionType, PickType } from '@nestjs/swagger';
import { IsInt, IsOptional, IsString, Min } from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { CreateResearchTaskInput, IsQuestion } from '../../tasks/index.js';

export const DEFAULT_WAIT_SECONDS = 30;
/** The official MCP clients time a call out after 60 seconds. */
export const MAX_WAIT_SECONDS = 55;

const WaitSeconds = (byDefault: number) =>
  applyDecorators(
    ApiField(() => Int, `By default ${byDefault}, at most ${MAX_WAIT_SECONDS}.`, OPTIONAL),
    IsOptional(),
    IsInt(),
    Min(0),
  );

export class NewTaskInput extends PickType(CreateResearchTaskInput, ['corpusScope', 'filter']) {
  @ApiField(() => String, 'A retry with the same key gives the same task.', OPTIONAL)
  @IsOptional()
  @IsString()
  idempotencyKey?: string | null;

  @WaitSeconds(DEFAULT_WAIT_SECONDS)
  waitSeconds?: number | null;
}

export class AskInput extends IntersectionType(
  PickType(CreateResearchTaskInput, ['question', 'queries', 'followUpTo']),
  NewTaskInput,
) {}

export class CheckClaimInput extends NewTaskInput {
  @ApiField(() => String, 'One statement, of 2 to 2000 characters.')
  @IsQuestion()
  statement!: string;
}

export class TaskInput {
  @ApiField(() => ID, 'The `taskId` of a task.')
  @IsString()
  taskId!: string;
}

export class GetTaskInput extends TaskInput {
  @WaitSeconds(0)
  waitSeconds?: number | null;
}

export class CancelTaskInput extends TaskInput {
  @ApiField(() => Int, 'Cancel only if the task is still at this version.', OPTIONAL)
  @IsOptional()
  @IsInt()
  expectedVersion?: number | null;
}
