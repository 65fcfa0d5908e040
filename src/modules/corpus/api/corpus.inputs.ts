import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { Transform, Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsObject,
  IsOptional,
  IsString,
  Matches,
  MaxLength,
  ValidateNested,
} from 'class-validator';
import { ApiField, Nested, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { NO_VERSION } from '../names.js';
import { UPLOAD_LIMITS } from '../uploads/limits.js';
import {
  IsAccessList,
  IsDocumentId,
  IsFolderName,
  IsGitCommit,
  IsScope,
  IsVersion,
} from './validators.js';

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

  @ApiField(
    () => String,
    'Only documents that have each of these words in their id or title.',
    OPTIONAL,
  )
  @IsOptional()
  @IsString()
  @MaxLength(200)
  search?: string | null;

  @ApiField(() => ID, 'Only the document with this id.', OPTIONAL)
  @IsOptional()
  @IsDocumentId()
  documentId?: string | null;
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

  @ApiField(() => ID, 'Its earlier id, if the two texts are too unlike to show that.', OPTIONAL)
  @IsOptional()
  @IsDocumentId()
  renamedFrom?: string | null;
}

const GLOB = /^[^\p{Cc}\p{Cs}]{1,1024}$/u;
const GLOB_RULE = { each: true, message: '$property must hold patterns of 1 to 1,024 characters' };

@InputType('FolderInput')
export class FolderInput {
  @ApiField(() => String, 'What the folder is known by. The documents in `put` become its own.')
  @IsFolderName()
  name!: string;

  @ApiField(() => [String], 'Folders whose documents and settings it takes over.', OPTIONAL)
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(10)
  @IsFolderName({ each: true })
  formerNames?: string[] | null;

  @ApiField(() => [String], "The list of its new documents. It can narrow the scope's.", OPTIONAL)
  @IsOptional()
  @IsAccessList()
  acl?: string[] | null;

  @ApiField(() => String, 'Kept for the next ingest, which makes links of it.', OPTIONAL)
  @IsOptional()
  @MaxLength(4096)
  baseUrl?: string | null;

  @ApiField(
    () => [String],
    'Kept for the next ingest, which takes only files that match.',
    OPTIONAL,
  )
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(1000)
  @Matches(GLOB, GLOB_RULE)
  include?: string[] | null;

  @ApiField(
    () => [String],
    'Kept for the next ingest, which leaves out files that match.',
    OPTIONAL,
  )
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(1000)
  @Matches(GLOB, GLOB_RULE)
  exclude?: string[] | null;

  @ApiField(() => [ID], 'Restricted documents in `retire` that were not renamed.', OPTIONAL)
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(UPLOAD_LIMITS.publicationDocuments)
  @IsDocumentId({ each: true })
  deleted?: string[] | null;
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
  @IsGitCommit()
  gitCommit?: string | null;

  @ApiField(() => [String], 'From now on, the list of new documents that name none.', OPTIONAL)
  @IsOptional()
  @IsAccessList()
  defaultAcl?: string[] | null;

  @Nested(FolderInput, 'The folder that an ingest mirrors.')
  folder?: FolderInput | null;
}
