import { applyDecorators } from '@nestjs/common';
import { ArgsType, ID, InputType } from '@nestjs/graphql';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, IsArray, IsIn, IsOptional, IsString, Matches } from 'class-validator';
import { ApiField, Flag, Nested, OPTIONAL, PageQuery } from '../../../common/api/index.js';
import { GraphQLLabels, IsLabels } from '../../../common/api/labels.js';
import type { Labels } from '../../../common/labels.js';
import { IsAccessList, IsDocumentId, IsScope } from '../../corpus/index.js';
import { SOURCE_KINDS, type SourceKind } from '../connectors/connector.js';
import { INGESTION_LIMITS } from '../ingestions/limits.js';
import { SCHEDULE, SCHEDULE_RULE } from '../schedule.js';
import { RenameInput, Renames } from './rename.input.js';

/** Only the type is checked here. `defineSource` knows which values each kind of source takes. */
const Text = (description: string, type: unknown = String) =>
  applyDecorators(
    ApiField(() => type as typeof String, description, OPTIONAL),
    IsOptional(),
    IsString(),
  );
const Texts = (description: string) =>
  applyDecorators(
    ApiField(() => [String], description, OPTIONAL),
    IsOptional(),
    IsArray(),
    IsString({ each: true }),
  );

export const OPTION_DESCRIPTIONS = {
  include: 'Only files that match one of these globs are taken.',
  exclude: 'Files that match one of these globs are left out.',
  baseUrl: 'Git and S3: the published site that citations link to.',
  branch: "Git: a branch or a tag. By default the remote's own.",
  folder: 'Git: only this folder is read.',
  hostKey: "Git over SSH: the server's public key. By default the one that is seen first.",
  endpoint: "S3: a server other than Amazon's.",
  region: "S3: the bucket's region.",
};

@InputType()
export class SourceOptionsInput {
  @Texts(OPTION_DESCRIPTIONS.include) include?: string[] | null;
  @Texts(OPTION_DESCRIPTIONS.exclude) exclude?: string[] | null;
  @Text(OPTION_DESCRIPTIONS.baseUrl) baseUrl?: string | null;
  @Text(OPTION_DESCRIPTIONS.branch) branch?: string | null;
  @Text(OPTION_DESCRIPTIONS.folder) folder?: string | null;
  @Text(OPTION_DESCRIPTIONS.hostKey) hostKey?: string | null;
  @Text(OPTION_DESCRIPTIONS.endpoint) endpoint?: string | null;
  @Text(OPTION_DESCRIPTIONS.region) region?: string | null;
}

@InputType()
export class SourceCredentialsInput {
  @Text('Git over HTTPS, or a website: with it, the token is a password.') username?: string | null;
  @Text('Git over HTTPS, or a website.') token?: string | null;
  @Text('Git over SSH: a private key with no passphrase.') sshKey?: string | null;
  @Texts('A website: lines such as `Cookie: session=…`.') headers?: string[] | null;
  @Text('S3. With no keys, the bucket is read anonymously.', ID) accessKeyId?: string | null;
  @Text('S3.') secretAccessKey?: string | null;
  @Text('S3, for temporary keys.') sessionToken?: string | null;
}

@InputType({ isAbstract: true })
class SourceSettings {
  @Nested(SourceOptionsInput, 'What is read, and where it links to. An edit replaces them all.')
  options?: SourceOptionsInput | null;

  @Nested(
    SourceCredentialsInput,
    'They are stored encrypted and never shown. An edit replaces them all.',
  )
  credentials?: SourceCredentialsInput | null;

  @ApiField(() => GraphQLLabels, 'For each of its documents.', OPTIONAL)
  @IsOptional()
  @IsLabels()
  labels?: Labels | null;

  @ApiField(
    () => [String],
    "The groups that may read its documents. Empty is the whole project. By default the scope's.",
    OPTIONAL,
  )
  @IsOptional()
  @IsAccessList()
  acl?: string[] | null;

  @ApiField(
    () => String,
    '`hourly`, `daily` (the default), `weekly`, `manual`, or a time such as `30m`, `6h` or `2d`.',
    OPTIONAL,
  )
  @IsOptional()
  @Matches(SCHEDULE, { message: `$property ${SCHEDULE_RULE}` })
  schedule?: string | null;
}

@InputType()
export class CreateSourceInput extends SourceSettings {
  @ApiField(() => String, 'The scope, which is made if it is new.')
  @IsScope()
  scope!: string;

  @ApiField(() => String, 'A git remote, a website, or `s3://bucket/prefix`.')
  @IsString()
  url!: string;

  @ApiField(() => String, 'By default the URL tells.', { optional: true, values: SOURCE_KINDS })
  @IsOptional()
  @IsIn(SOURCE_KINDS)
  kind?: SourceKind | null;

  @Flag('Lets the first sync replace documents that came from elsewhere.')
  takeOver?: boolean | null;
}

@InputType()
export class UpdateSourceInput extends SourceSettings {
  @Text('Another address of the same kind. Stored credentials do not go there.')
  url?: string | null;

  @Flag('A paused source syncs only when a curator asks.')
  paused?: boolean | null;

  @Flag('Git: replaces the push secret, and shows the new one.')
  rotatePushSecret?: boolean | null;
}

@InputType()
export class SyncSourceInput {
  @Flag('Agrees to the retirements that the last sync was held for.')
  confirmRetirement?: boolean | null;

  @Flag('Replaces documents that came from elsewhere.')
  takeOver?: boolean | null;

  @Renames()
  renamed?: RenameInput[] | null;

  @ApiField(() => [ID], 'Restricted documents that are gone, and were not renamed.', OPTIONAL)
  @IsOptional()
  @IsArray()
  @ArrayMaxSize(INGESTION_LIMITS.files)
  @IsDocumentId({ each: true })
  deleted?: string[] | null;
}

@ArgsType()
export class SourceQuery extends PageQuery {
  @ApiField(() => String, 'Only those of this scope.', OPTIONAL)
  @IsOptional()
  @IsScope()
  scope?: string | null;
}

@ArgsType()
export class DeleteSourceQuery {
  @Flag('Leaves its documents in the scope, as if they had been uploaded.')
  @Transform(({ value }: { value: unknown }) =>
    value === 'true' ? true : value === 'false' ? false : value,
  )
  keepDocuments?: boolean | null;
}

@ArgsType()
export class DeleteSourceArgs extends DeleteSourceQuery {
  @ApiField(() => ID, 'The source.')
  @IsString()
  sourceId!: string;
}
