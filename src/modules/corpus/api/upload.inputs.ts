import { ApiPropertyOptional, ApiSchema } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsBase64, IsIn, IsOptional } from 'class-validator';
import { ApiField, OPTIONAL } from '../../../common/api/index.js';
import { GraphQLLabels, IsLabels } from '../../../common/api/labels.js';
import { type Labels, splitLabel } from '../../../common/labels.js';
import { UPLOAD_LIMITS } from '../uploads/limits.js';
import { ACL } from './corpus.inputs.js';
import { FileBatch, FileId } from './file-fields.js';
import { IsAccessList, IsEncoding, IsPageUrl } from './validators.js';

class SourceOptions {
  @ApiField(() => String, 'For a text file that is not Unicode, such as `gbk`.', OPTIONAL)
  @IsOptional()
  @IsEncoding()
  encoding?: string;

  @ApiField(
    () => String,
    'The page on your own site that citations link to. Empty is none. A PUT without it keeps the link.',
    OPTIONAL,
  )
  @IsOptional()
  @IsPageUrl()
  url?: string;
}

export class PutDocumentQuery extends SourceOptions {
  @ApiField(() => String, '`false` only stores it.', { optional: true, values: ['true', 'false'] })
  @IsOptional()
  @IsIn(['true', 'false'])
  publish?: string;

  @ApiPropertyOptional({ type: String, description: `${ACL} With commas. Left out, it is kept.` })
  @IsOptional()
  @Transform(({ value }: { value: string | string[] }) => groupsIn([value].flat().join(',')))
  @IsAccessList()
  acl?: string[];

  @ApiPropertyOptional({ type: [String], description: 'A label, as `NAME=VALUE`. Repeatable.' })
  @IsOptional()
  @IsLabels()
  @Transform(({ value }: { value: string | string[] }) =>
    Object.fromEntries([value].flat().map(splitLabel)),
  )
  label?: Labels;
}

/** Only a wholly empty value clears the list: `?acl=,` from two unset variables is refused. */
function groupsIn(text: string): string[] {
  return text === '' ? [] : text.split(',').map((group) => group.trim());
}

export class UploadInput extends SourceOptions {
  @FileId()
  documentId!: string;

  @ApiField(() => String, "The file's bytes, in base64.")
  @IsBase64()
  content!: string;

  @ApiField(() => GraphQLLabels, 'They win over those of its front matter.', OPTIONAL)
  @IsOptional()
  @IsLabels()
  labels?: Labels | null;
}

@ApiSchema({ name: 'UploadDocumentsInput' })
export class UploadBatchInput {
  @FileBatch(UploadInput, UPLOAD_LIMITS.batchDocuments)
  documents!: UploadInput[];
}
