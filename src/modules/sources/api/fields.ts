import { type Type as Class, applyDecorators } from '@nestjs/common';
import { ID, InputType } from '@nestjs/graphql';
import { Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsObject,
  IsOptional,
  ValidateNested,
} from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { IsDocumentId } from '../../corpus/index.js';

const MAX_RENAMES = 5000;

export const Flag = (description: string) =>
  applyDecorators(
    ApiField(() => Boolean, description, OPTIONAL),
    IsOptional(),
    IsBoolean(),
  );

export const Nested = (type: Class, description: string) =>
  applyDecorators(
    ApiField(() => type, description, OPTIONAL),
    IsOptional(),
    IsObject(),
    ValidateNested(),
    Type(() => type),
  );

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
