import { ArgsType, Int, IntersectionType } from '@nestjs/graphql';
import { Type } from 'class-transformer';
import { IsInt, IsOptional, Max, Min } from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { DocumentVersionPath } from './corpus.inputs.js';

/** Code points in the span, and in each of its margins. */
export const MAX_EXCERPT_PART = 50_000;

@ArgsType()
export class ExcerptQuery {
  @ApiField(() => Int, 'Where the span starts, in code points.')
  @Type(() => Number)
  @IsInt()
  @Min(0)
  startOffset!: number;

  @ApiField(() => Int, 'The first code point after it.')
  @Type(() => Number)
  @IsInt()
  endOffset!: number;

  @ApiField(() => Int, `Code points to add on each side, from 0 to ${MAX_EXCERPT_PART}.`, OPTIONAL)
  @IsOptional()
  @Type(() => Number)
  @IsInt()
  @Min(0)
  @Max(MAX_EXCERPT_PART)
  margin?: number | null;
}

@ArgsType()
export class ExcerptArgs extends IntersectionType(DocumentVersionPath, ExcerptQuery) {}
