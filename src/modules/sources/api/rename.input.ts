import { applyDecorators } from '@nestjs/common';
import { ID, InputType } from '@nestjs/graphql';
import { Type } from 'class-transformer';
import { ArrayMaxSize, IsArray, IsObject, IsOptional, ValidateNested } from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { IsDocumentId } from '../../corpus/index.js';

const MAX_RENAMES = 5000;

@InputType()
export class RenameInput {
  @ApiField(() => ID, 'The id that the text had.')
  @IsDocumentId()
  earlierId!: string;

  @ApiField(() => ID, 'The id that it has now.')
  @IsDocumentId()
  laterId!: string;
}

export const Renames = () =>
  applyDecorators(
    ApiField(() => [RenameInput], 'Renames that the texts are too unlike to show.', OPTIONAL),
    IsOptional(),
    IsArray(),
    ArrayMaxSize(MAX_RENAMES),
    IsObject({ each: true }),
    ValidateNested(),
    Type(() => RenameInput),
  );
