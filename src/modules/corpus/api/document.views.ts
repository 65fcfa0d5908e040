import { ID, Int, ObjectType } from '@nestjs/graphql';
import { ApiField, NULLABLE, PageOf } from '../../../common/api/index.js';
import { GraphQLLabels } from '../../../common/api/labels.js';
import type { Labels } from '../../../common/labels.js';
import type { Tombstone } from '../entities/tombstone.entity.js';

@ObjectType('Document')
export class DocumentView {
  @ApiField(() => ID, 'Its path.')
  documentId!: string;

  @ApiField(() => ID, 'Names this content.')
  documentVersion!: string;

  @ApiField(() => String, 'Its own title, or else its id.')
  title!: string;

  @ApiField(() => String, 'Where citations link to.', NULLABLE)
  url!: string | null;

  @ApiField(() => GraphQLLabels, 'From its front matter and its upload.')
  labels!: Labels;

  @ApiField(() => GraphQLLabels, 'Those of `labels` that its upload gave.')
  uploadLabels!: Labels;

  @ApiField(() => Int, 'How many chunks it has.')
  chunks!: number;

  @ApiField(() => [String], 'The groups that may read it. Empty if it is open to the project.')
  acl!: string[];

  @ApiField(
    () => [String],
    'A wider list that waits for its version of the document to go live.',
    NULLABLE,
  )
  pendingAcl!: string[] | null;

  @ApiField(() => [ID], 'The files whose text it includes. Their access lists hold for it too.')
  includes!: string[];

  @ApiField(() => [String], 'What could not be read of the file, in sentences.')
  warnings!: string[];

  @ApiField(() => String, 'Of the bytes that were uploaded.')
  sourceSha256!: string;

  @ApiField(() => String, 'The encoding that its upload named.', NULLABLE)
  encoding!: string | null;

  @ApiField(
    () => Boolean,
    'Another version of the parser or chunker read it. With no original, upload it again.',
  )
  outdated!: boolean;

  @ApiField(
    () => Boolean,
    'Its file is kept, so it can be opened and a later parser reads it again.',
  )
  hasOriginal!: boolean;
}

@ObjectType()
export class DocumentPage extends PageOf(DocumentView) {}

@ObjectType('Folder')
export class FolderView {
  @ApiField(() => String, 'Its git remote and subpath, its path, or a name that it was given.')
  name!: string;

  @ApiField(() => [String], "The list of its new documents. Null follows the scope's.", NULLABLE)
  acl!: string[] | null;

  @ApiField(() => String, 'What the links of its documents are made of.', NULLABLE)
  baseUrl!: string | null;

  @ApiField(() => [String], 'An ingest takes only files that match. Empty takes all.')
  include!: string[];

  @ApiField(() => [String], 'An ingest leaves out files that match.')
  exclude!: string[];

  @ApiField(() => [ID], 'Those documents of the manifest that came from it.')
  documentIds!: string[];
}

@ObjectType('Rename')
export class RenameView {
  @ApiField(() => ID, 'The id that the text had.')
  earlierId!: string;

  @ApiField(() => ID, 'The id that it has now.')
  laterId!: string;
}

@ObjectType('CorpusManifest')
export class ManifestView {
  @ApiField(() => ID, "The scope's newest version, or `none`.")
  baseVersion!: string;

  @ApiField(() => [DocumentView], 'Every document in it that the caller may read.')
  documents!: DocumentView[];

  @ApiField(() => [ID], 'Ids that an erasure keeps out.')
  erased!: string[];

  @ApiField(() => [String], 'The list of new documents that name none. Empty is open.')
  defaultAcl!: string[];

  @ApiField(() => [FolderView], 'The folders that were ingested.')
  folders!: FolderView[];

  @ApiField(() => [RenameView], 'The renames that the newest version brought.')
  renames!: RenameView[];
}

@ObjectType('AccessList')
export class AccessListView {
  @ApiField(() => ID, 'The document.')
  documentId!: string;

  @ApiField(() => [String], 'The groups that may read it. Empty if it is open to the project.')
  acl!: string[];
}

@ObjectType('Erasure')
export class ErasureView {
  @ApiField(() => String, 'The name of the scope.')
  scope!: string;

  @ApiField(() => ID, 'The document.')
  documentId!: string;

  @ApiField(() => String, 'The subject of the key.')
  erasedBy!: string;

  @ApiField(() => Date, 'When it was withdrawn.')
  erasedAt!: Date;

  @ApiField(() => Date, 'When its stored text was deleted. A legal hold delays that.', NULLABLE)
  purgedAt!: Date | null;

  @ApiField(() => Date, 'Since when the id may be uploaded again.', NULLABLE)
  reinstatedAt!: Date | null;
}

@ObjectType()
export class ErasurePage extends PageOf(ErasureView) {}

export function erasureView({ projectId, erasures, ...view }: Tombstone): ErasureView {
  return view;
}
