import { ArgsType, Int } from '@nestjs/graphql';
import { IsInt, IsOptional, Max, Min } from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { DocumentVersionPath } from './corpus.inputs.js';

/** Code points in the span, and in each of its margins. */
export const MAX_EXCERPT_PART = 50_000;

@ArgsType()
export class ExcerptArgs extends DocumentVersionPath {
  @ApiField(() => Int, 'Where the span starts, in code points.')
  @IsInt()
  @Min(0)
  startOffset!: number;

  @ApiField(() => Int, 'The first code point after it.')
  @IsInt()
  endOffset!: number;

  @ApiField(() => Int, `Code points to add on each side, from 0 to ${MAX_EXCERPT_PART}.`, OPTIONAL)
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(MAX_EXCERPT_PART)
  margin?: number | null;
}
