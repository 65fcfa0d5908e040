import { type Type as Class, applyDecorators } from '@nestjs/common';
import { ID } from '@nestjs/graphql';
import { Type } from 'class-transformer';
import { ArrayMaxSize, ArrayUnique, IsArray, IsObject, ValidateNested } from 'class-validator';
import { ApiField } from '../../../common/api/index.js';
import { IsDocumentId } from './validators.js';

interface NamedFile {
  documentId: string;
}

/** The document id under which a file is sent. */
export const FileId = () =>
  applyDecorators(
    ApiField(() => ID, 'A relative path. Its extension gives the format.'),
    IsDocumentId(),
  );

/** The files of one request, of which no two may have the same document id. */
export const FileBatch = (file: Class<NamedFile>, maxFiles: number) =>
  applyDecorators(
    ApiField(() => [file], `At most ${maxFiles} files.`),
    Type(() => file),
    ValidateNested(),
    IsObject({ each: true }),
    ArrayUnique((item: NamedFile | null) => item?.documentId),
    ArrayMaxSize(maxFiles),
    IsArray(),
  );
