import { ArgsType, ID, InputType } from '@nestjs/graphql';
import {
  ArrayMaxSize,
  ArrayNotEmpty,
  IsArray,
  IsIn,
  IsOptional,
  IsString,
  Length,
} from 'class-validator';
import { ApiField, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { type Role, ROLES } from '../principal.js';

const PROJECT = "By default the caller's. Only an operator may name another.";

@InputType()
export class CreateApiKeyInput {
  @ApiField(() => String, 'Who holds the key. Keys with one subject see the same tasks.')
  @IsString()
  @Length(1, 200)
  subject!: string;

  @ApiField(() => [String], 'What the holder may do.', { values: ROLES })
  @IsArray()
  @ArrayNotEmpty()
  @ArrayMaxSize(ROLES.length)
  @IsIn(ROLES, { each: true })
  roles!: Role[];

  @ApiField(() => [String], 'Matched against the access lists of documents.', OPTIONAL)
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(200)
  @IsString({ each: true })
  @Length(1, 200, { each: true })
  groups?: string[] | null;

  @ApiField(() => ID, PROJECT, OPTIONAL)
  @IsOptional()
  @IsString()
  projectId?: string | null;
}

@ArgsType()
export class ApiKeyQuery extends PageQuery {
  @ApiField(() => ID, PROJECT, OPTIONAL)
  @IsOptional()
  @IsString()
  projectId?: string | null;
}
