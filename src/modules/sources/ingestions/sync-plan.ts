import { isDeepStrictEqual } from 'node:util';
import type { Labels } from '../../../common/labels.js';
import { sameGroups } from '../../corpus/access/list-rules.js';
import type { DocumentView, ManifestView } from '../../corpus/index.js';
import { isSourceFolder, ownFolders } from '../../corpus/names.js';
import { pageUrl } from '../../parsing/sites/page-url.js';
import { type FileNote, type ListedFile, idOf, fileNote } from './ingestion.js';

export type Manifest = ManifestView;
export type KnownDocument = DocumentView;

export interface PlanOptions {
  acl?: string[] | null;
  encoding?: string | null;
  /** Empty drops the links. */
  baseUrl?: string | null;
  labels?: Labels | null;
  /** Whether to replace documents that came from elsewhere. */
  takeOver?: boolean | null;
}

export type PlannedUpload = ListedFile & { url: string; labels: Labels };

export interface SyncPlan {
  /** The folder's documents before the sync. */
  own: KnownDocument[];
  /** Files that are new, or differ from what the scope has. */
  upload: PlannedUpload[];
  retire: string[];
  /** Files in the folder that an erasure keeps out. */
  erased: string[];
  /** Documents that stay in the scope, and need the requested access list. */
  relist: KnownDocument[];
  /** Documents from elsewhere that the folder takes over. */
  claim: KnownDocument[];
  /** Files that would change a document from elsewhere, or get the wrong readers from their id. */
  conflicts: FileNote[];
}

interface FolderListing {
  /** The folder's name, then its former names. Loose files have none, and own no documents. */
  names: string[];
  files: ReadonlyMap<string, ListedFile>;
  failed: FileNote[];
  /** Ids that the folder may not take, since their list shares no group with its own. */
  disjointIds: string[];
}

/** Plans the changes that make a scope mirror a folder or a source. */
export function planSync(
  folder: FolderListing,
  manifest: Manifest,
  options: PlanOptions,
): SyncPlan {
  const { acl, takeOver } = options;
  const known = new Map(manifest.documents.map((document) => [document.documentId, document]));
  const origins = new Map(
    manifest.folders.flatMap(({ name, documentIds }) => documentIds.map((id) => [id, name])),
  );
  const ours = new Set<string | undefined>(ownFolders(folder.names));
  const isOurs = ({ documentId }: KnownDocument) => ours.has(origins.get(documentId));
  const hasFile = ({ documentId }: KnownDocument) => folder.files.has(documentId);
  const stays = (document: KnownDocument) =>
    hasFile(document) ||
    folder.failed.some(({ documentId }) => `${document.documentId}/`.startsWith(`${documentId}/`));
  const needsList = (document: KnownDocument) =>
    acl != null && (document.pendingAcl !== null || !sameGroups(document.acl, acl));

  const own = manifest.documents.filter(isOurs);
  const others = manifest.documents.filter((document) => !isOurs(document));
  const contested = takeOver ? [] : others.filter(hasFile);
  const barred = new Set([...manifest.erased, ...contested.map(idOf)]);
  const ownIds = new Set(own.map(idOf));
  const disjointIds = folder.disjointIds.filter(
    (id) => folder.files.has(id) && !ownIds.has(id) && !barred.has(id),
  );
  for (const documentId of disjointIds) barred.add(documentId);
  const claim = others.filter((document) => hasFile(document) && !barred.has(document.documentId));
  const [remembered] = folder.names.flatMap(
    (folderName) => manifest.folders.find(({ name }) => name === folderName)?.baseUrl ?? [],
  );
  const commonLabels = Object.fromEntries(
    Object.entries(own[0]?.uploadLabels ?? {}).filter(([name, value]) =>
      own.every((document) => document.uploadLabels[name] === value),
    ),
  );
  return {
    own,
    upload: [...folder.files.values()].flatMap((file) => {
      const stored = known.get(file.documentId);
      const encoding = file.encoding ?? encodingFor(file, stored, options.encoding ?? undefined);
      const url = file.url ?? linkFor(file, stored, options.baseUrl ?? undefined, remembered);
      const labels = options.labels ?? stored?.uploadLabels ?? commonLabels;
      const upload = { ...file, encoding, url, labels };
      return !barred.has(file.documentId) && differs(upload, stored) ? [upload] : [];
    }),
    retire: own.filter((document) => !stays(document)).map(idOf),
    erased: manifest.erased.filter((documentId) => folder.files.has(documentId)),
    relist: [...own.filter(stays), ...claim].filter(needsList),
    claim,
    conflicts: contested
      .filter(
        (document) =>
          needsList(document) ||
          document.sourceSha256 !== folder.files.get(document.documentId)?.sha256,
      )
      .map(({ documentId }) => conflict(documentId, origins.get(documentId), folder.names))
      .concat(disjointIds.map(disjointListConflict)),
  };
}

function disjointListConflict(documentId: string): FileNote {
  const reason =
    "has an access list from an earlier document, which shares no group with the one that it would get here. Change that document's list, or rename the file.";
  return fileNote(documentId, 'DOCUMENT_FROM_ELSEWHERE', reason);
}

function conflict(documentId: string, origin: string | undefined, names: string[]): FileNote {
  const remedy = names.some(isSourceFolder)
    ? 'Sync with --take-over to replace it'
    : 'Add --take-over to replace it';
  const isNamed = origin !== undefined && ![origin, ...names].some(isSourceFolder);
  const place = origin && isSourceFolder(origin) ? 'a source' : `the folder ${origin}`;
  const reason = origin
    ? `came from ${place}. ${remedy}${isNamed ? `, or --folder-name "${origin}" if this is that folder` : ''}.`
    : `was uploaded by itself. ${remedy}.`;
  return fileNote(documentId, 'DOCUMENT_FROM_ELSEWHERE', reason);
}

/** A named encoding is for the files that are not UTF-8, and each of those keeps it. */
function encodingFor(file: ListedFile, known: KnownDocument | undefined, named?: string) {
  if (file.isUtf8) return undefined;
  const before = known?.encoding ?? undefined;
  // An unchanged file that was read without one needs none.
  return known?.sourceSha256 === file.sha256 && !before ? undefined : (named ?? before);
}

/** Empty for no link. Unless the ingest names a base URL, or its site gives one, a document keeps the link that it has. */
function linkFor(
  { documentId, address }: ListedFile,
  known: KnownDocument | undefined,
  named: string | undefined,
  remembered = '',
): string {
  if (named !== undefined) return named && pageUrl(named, documentId, address);
  const link = pageUrl(remembered, documentId, address);
  return address && link ? link : (known?.url ?? link);
}

function differs(file: PlannedUpload, known: KnownDocument | undefined): boolean {
  if (!known || known.outdated || known.sourceSha256 !== file.sha256) return true;
  if (!isDeepStrictEqual(known.uploadLabels, file.labels)) return true;
  return (file.encoding ?? null) !== known.encoding || file.url !== (known.url ?? '');
}
