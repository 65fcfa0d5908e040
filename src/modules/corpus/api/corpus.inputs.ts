import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { Transform, Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsObject,
  IsOptional,
  Matches,
  ValidateNested,
} from 'class-validator';
import { ApiField, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { NO_VERSION } from '../names.js';
import { UPLOAD_LIMITS } from '../uploads/limits.js';
import { IsAccessList, IsDocumentId, IsScope, IsVersion } from './rules.js';

export const ACL = 'The groups that may read it. Empty opens it to the project.';

@ArgsType()
export class ScopePath {
  @ApiField(() => String, 'The name of the scope.')
  @IsScope()
  scope!: string;
}

@ArgsType()
export class CorpusVersionPath extends ScopePath {
  @ApiField(() => ID, 'A version of the scope.')
  @IsVersion()
  corpusVersion!: string;
}

@ArgsType()
export class DocumentPath extends ScopePath {
  @ApiField(() => ID, 'A relative path. In a URL it is one percent-encoded segment.')
  @IsDocumentId()
  documentId!: string;
}

@ArgsType()
export class DocumentVersionPath extends DocumentPath {
  @ApiField(() => ID, 'As a citation or an upload gives it.')
  @IsVersion()
  documentVersion!: string;
}

@ArgsType()
export class DocumentQuery extends PageQuery {
  @ApiField(() => ID, 'By default the live version.', OPTIONAL)
  @IsOptional()
  @IsVersion()
  corpusVersion?: string | null;
}

@InputType('SetAccessListInput')
export class AccessListInput {
  @ApiField(() => [String], ACL)
  @IsAccessList()
  acl!: string[];
}

@InputType('DocumentVersionInput')
export class MemberInput {
  @ApiField(() => ID, 'A document that has been uploaded.')
  @IsDocumentId()
  documentId!: string;

  @ApiField(() => ID, 'As its upload gave it.')
  @IsVersion()
  documentVersion!: string;

  @ApiField(() => [String], `${ACL} Left out, the list stays as it is.`, OPTIONAL)
  @IsOptional()
  @IsAccessList()
  acl?: string[] | null;
}

const orEmpty = ({ value }: { value: unknown }) => value ?? [];

@InputType('PublishCorpusVersionInput')
export class PublishInput {
  @ApiField(
    () => ID,
    `Refuse with 409 unless this is the scope's newest version. "${NO_VERSION}" expects it to have none.`,
    OPTIONAL,
  )
  @IsOptional()
  @IsVersion()
  baseVersion?: string | null;

  @ApiField(() => [MemberInput], 'Documents to add or replace.', OPTIONAL)
  @Transform(orEmpty)
  @IsArray()
  @ArrayMaxSize(UPLOAD_LIMITS.publicationDocuments)
  @IsObject({ each: true })
  @ValidateNested()
  @Type(() => MemberInput)
  put: MemberInput[] = [];

  @ApiField(() => [ID], 'Documents to leave out.', OPTIONAL)
  @Transform(orEmpty)
  @IsArray()
  @ArrayMaxSize(UPLOAD_LIMITS.publicationDocuments)
  @IsDocumentId({ each: true })
  retire: string[] = [];

  @ApiField(() => String, 'The commit that the documents come from.', OPTIONAL)
  @IsOptional()
  @Matches(/^[\da-f]{7,64}(-dirty)?$/, { message: '$property must be a commit hash' })
  gitCommit?: string | null;
}
