// The corpus owns scopes, their immutable versions, and the documents in them. It decides who may
// read a document (access lists), erases documents, and builds citations into their text.

export { CHUNKER_VERSION, rendered, renderedBlock } from '../parsing/index.js';
export { clearanceOf } from './access/clearance.js';
export { defaultListOf } from './access/default-lists.js';
export { DocumentAccess } from './access/document-access.js';
export type { HiddenDocuments } from './access/hidden-documents.js';
export { narrows } from './access/list-rules.js';
export { type ListsByVersion, listsInUse } from './access/lists-in-use.js';
export { notClosedTo, notErased } from './access/readable-sql.js';
export { CitationView } from './api/citation.view.js';
export { ScopePageArgs } from './api/corpus.args.js';
export { DocumentVersionPath, FolderInput, ScopePath } from './api/corpus.inputs.js';
export type { DocumentView, ManifestView } from './api/document.views.js';
export { CorpusPage, VERSION_STATUSES, type VersionStatus } from './api/corpus.views.js';
export { DocumentCatalog } from './catalog/document-catalog.js';
export { VersionCatalog } from './catalog/version-catalog.js';
export { FileBatch, FileId } from './api/file-fields.js';
export { LargeBody } from './api/large-bodies.js';
export {
  IsAccessList,
  IsDocumentId,
  IsEncoding,
  IsGitCommit,
  IsScope,
  IsScopeList,
  MAX_SCOPES,
} from './api/validators.js';
export { cite, spanOf } from './citing/cite.js';
export { CorpusModule } from './corpus.module.js';
export { holdAgainstCollection, storedVersionsOf } from './documents/derived-data.js';
export {
  type DocumentKey,
  type ScopeKey,
  chunkIdOf,
  generationOf,
  isErasedVersion,
  placeOfChunk,
} from './documents/document-identity.js';
export { DocumentLabels } from './documents/document-labels.js';
export type * from './documents/document-model.js';
export { StoredDocuments } from './documents/stored-documents.js';
export { scopeWasStored, storedOrErased, wasStored } from './documents/was-stored.js';
export { erasedTexts } from './erasure/erased-texts.js';
export { ErasureService } from './erasure/erasure.service.js';
export { textsEvenIfErased, textsKeptIn, textsToPurge } from './erasure/purge-texts.js';
export { tombstonesWhere } from './erasure/tombstones.js';
export * from './extension-points.js';
export { documentsWithDisjointLists } from './folders/folder-rows.js';
export { listOfFolder, SourceFolders } from './folders/source-folders.js';
export {
  documentIdFault,
  isPageUrl,
  isSourceFolder,
  NO_VERSION,
  ownFolders,
  SCOPE_NAME,
  SOURCE_FOLDER_PREFIX,
} from './names.js';
export { type FileKey, originalSizes, readOriginals } from './originals/original-rows.js';
export { outdatedOriginals } from './originals/outdated-originals.js';
export { documentNotFound, scopeNotFound } from './problems.js';
export * from './topics.js';
export { UPLOAD_LIMITS } from './uploads/limits.js';
export { UploadsService } from './uploads/uploads.service.js';
export { KEPT_DOCUMENTS, numberOfVersion, pageOfDocuments } from './versions/member-subqueries.js';
export { CorpusMembers } from './versions/corpus-members.js';
export { CorpusPins } from './versions/corpus-pins.js';
export { CorpusPublisher, type Publication } from './versions/corpus-publisher.js';
export { corpusSetVersion } from './versions/corpus-set-version.js';
export { LiveDocuments } from './versions/live-documents.js';
export {
  allVersionsStored,
  currentDocuments,
  isLiveVersion,
  LATEST_PUBLICATIONS,
  searchableDocuments,
  SERVED_VERSIONS,
  VERSION_OUTCOMES,
} from './versions/version-subqueries.js';
