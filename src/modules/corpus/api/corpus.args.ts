import { ArgsType, IntersectionType } from '@nestjs/graphql';
import { Type } from 'class-transformer';
import { ValidateNested } from 'class-validator';
import { ApiField, PageQuery } from '../../../common/api/index.js';
import {
  AccessListInput,
  DocumentPath,
  DocumentQuery,
  PublishInput,
  ScopePath,
} from './corpus.inputs.js';

// What REST takes partly from the path, GraphQL takes as one list of arguments.

@ArgsType()
export class ScopePageArgs extends IntersectionType(ScopePath, PageQuery) {}

@ArgsType()
export class DocumentsArgs extends IntersectionType(ScopePath, DocumentQuery) {}

@ArgsType()
export class AccessListArgs extends DocumentPath {
  @ApiField(() => AccessListInput, 'The new list.')
  @ValidateNested()
  @Type(() => AccessListInput)
  input!: AccessListInput;
}

@ArgsType()
export class PublishArgs extends ScopePath {
  @ApiField(() => PublishInput, 'What changes.')
  @ValidateNested()
  @Type(() => PublishInput)
  input!: PublishInput;
}
