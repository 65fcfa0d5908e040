import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { IsBase64, IsIn, IsOptional, IsString, Length, Matches, MaxLength } from 'class-validator';
import { ApiField, Flag, Nested, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { GraphQLLabels, IsLabels } from '../../../common/api/labels.js';
import type { Labels } from '../../../common/labels.js';
import {
  FileBatch,
  FileId,
  FolderInput,
  IsAccessList,
  IsDocumentId,
  IsEncoding,
  IsGitCommit,
  IsScope,
} from '../../corpus/index.js';
import { FILE_STATUSES, type FileStatus } from '../ingestions/ingestion.js';
import { INGESTION_LIMITS } from '../ingestions/limits.js';
import { RenameInput, Renames } from './rename.input.js';
import { SourceQuery } from './source.inputs.js';

@InputType()
export class CreateIngestionInput {
  @ApiField(() => String, 'The scope, which is made if it is new.')
  @IsScope()
  scope!: string;

  @Nested(
    FolderInput,
    'The folder that the files mirror. Its documents that have no file are retired.',
  )
  folder?: FolderInput | null;

  @ApiField(
    () => [String],
    'With no folder: the groups that may read the files. Empty is the whole project.',
    OPTIONAL,
  )
  @IsOptional()
  @IsAccessList()
  acl?: string[] | null;

  @ApiField(() => GraphQLLabels, 'For each file. Left out, a document keeps its own.', OPTIONAL)
  @IsOptional()
  @IsLabels()
  labels?: Labels | null;

  @ApiField(() => String, 'For the text files that are not UTF-8, such as `gbk`.', OPTIONAL)
  @IsOptional()
  @IsEncoding()
  encoding?: string | null;

  @ApiField(() => String, 'The commit that the files come from.', OPTIONAL)
  @IsOptional()
  @IsGitCommit()
  gitCommit?: string | null;

  @Renames()
  renamed?: RenameInput[] | null;

  @Flag('Lets a folder replace documents that came from elsewhere.')
  takeOver?: boolean | null;

  @Flag('Lets a folder with no documents retire all that came from it.')
  allowEmpty?: boolean | null;

  @Flag('Only finds what would change.')
  dryRun?: boolean | null;
}

@InputType()
export class FileErrorInput {
  @ApiField(() => String, 'Such as `FILE_UNREADABLE`.')
  @Matches(/^[A-Z_]{1,60}$/, { message: '$property must be a word in capitals' })
  code!: string;

  @ApiField(() => String, 'Names the file and the cause.')
  @Length(1, 4096)
  message!: string;
}

@InputType()
export class PageAddressInput {
  @ApiField(() => String, "The site's URL, or only its path if it names no host.")
  @MaxLength(2048)
  site!: string;

  @ApiField(() => String, 'From there on, not yet percent-encoded.')
  @MaxLength(2048)
  route!: string;
}

@InputType()
export class IngestionFileInput {
  @FileId()
  documentId!: string;

  @ApiField(() => String, "The file's bytes, in base64.", OPTIONAL)
  @IsOptional()
  @IsBase64()
  content?: string | null;

  @ApiField(() => String, 'In place of the content, which is asked for if it is needed.', OPTIONAL)
  @IsOptional()
  @Matches(/^[\da-f]{64}$/, { message: '$property must be a SHA-256 in lower-case hex' })
  sha256?: string | null;

  @Flag('With a hash: the file is valid UTF-8 beyond ASCII, so `encoding` is not for it.')
  isUtf8?: boolean | null;

  @Nested(
    PageAddressInput,
    'Where its site generator publishes it. It holds until another is given.',
  )
  address?: PageAddressInput | null;

  @Nested(
    FileErrorInput,
    'It could not be read. Its document, or those below a folder, stay as they are.',
  )
  error?: FileErrorInput | null;
}

@InputType()
export class AddIngestionFilesInput {
  @FileBatch(IngestionFileInput, INGESTION_LIMITS.batchFiles)
  files!: IngestionFileInput[];
}

export class IngestionFilePath {
  @ApiField(() => ID, 'An open ingestion.')
  @IsString()
  ingestionId!: string;

  @ApiField(() => ID, 'A relative path. In a URL it is one percent-encoded segment.')
  @IsDocumentId()
  documentId!: string;
}

@ArgsType()
export class IngestionQuery extends SourceQuery {
  @ApiField(() => ID, 'Only the syncs of this source.', OPTIONAL)
  @IsOptional()
  @IsString()
  sourceId?: string | null;
}

@ArgsType()
export class IngestionFileQuery extends PageQuery {
  @ApiField(() => String, 'Only files with this status.', { optional: true, values: FILE_STATUSES })
  @IsOptional()
  @IsIn(FILE_STATUSES)
  status?: FileStatus | null;
}

@ArgsType()
export class IngestionFileArgs extends IngestionFileQuery {
  @ApiField(() => ID, 'The ingestion.')
  @IsString()
  ingestionId!: string;
}
