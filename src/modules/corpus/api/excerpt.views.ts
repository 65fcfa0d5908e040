import { ArgsType, Int, ObjectType } from '@nestjs/graphql';
import { IsInt, IsOptional, Max, Min } from 'class-validator';
import { ApiField } from '../../../common/api/index.js';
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

  @ApiField(() => Int, `Code points to add on each side, from 0 to ${MAX_EXCERPT_PART}.`, {
    optional: true,
  })
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(MAX_EXCERPT_PART)
  margin?: number | null;
}

@ObjectType('Excerpt')
export class ExcerptView {
  @ApiField(() => String, 'The margin before the span.')
  before!: string;

  @ApiField(() => String, 'The span.')
  quote!: string;

  @ApiField(() => String, 'The margin after it.')
  after!: string;

  @ApiField(() => Boolean, 'Whether the document starts before the excerpt.')
  moreBefore!: boolean;

  @ApiField(() => Boolean, 'Whether the document goes on after it.')
  moreAfter!: boolean;
}
