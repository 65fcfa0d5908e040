import { ID } from '@nestjs/graphql';
import { ApiSchema } from '@nestjs/swagger';
import { ApiField, NULLABLE } from '../../../common/api/index.js';

@ApiSchema({ name: 'StoredDocument' })
export class PutDocumentView {
  @ApiField(() => ID, 'The document.')
  documentId!: string;

  @ApiField(() => ID, 'Names this content.')
  documentVersion!: string;

  @ApiField(() => ID, 'The version that holds it. Null with `publish=false`.', NULLABLE)
  corpusVersion!: string | null;

  @ApiField(() => [String], 'What could not be read of the file, in sentences.')
  warnings!: string[];
}

@ApiSchema({ name: 'UploadError' })
export class UploadErrorView {
  @ApiField(() => String, 'As in a problem.')
  code!: string;

  @ApiField(() => String, 'Names the file and the cause.')
  message!: string;
}

@ApiSchema({ name: 'Upload' })
export class UploadView {
  @ApiField(() => ID, 'The document.')
  documentId!: string;

  @ApiField(() => ID, 'Null if it was refused.', NULLABLE)
  documentVersion!: string | null;

  @ApiField(() => [String], 'What could not be read of the file, in sentences.')
  warnings!: string[];

  @ApiField(() => UploadErrorView, 'Why it was refused.', NULLABLE)
  error!: UploadErrorView | null;
}

@ApiSchema({ name: 'UploadBatch' })
export class UploadBatchView {
  @ApiField(() => [UploadView], 'In the order of the request.')
  documents!: UploadView[];
}
