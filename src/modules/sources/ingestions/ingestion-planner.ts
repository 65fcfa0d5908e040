import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { fingerprint } from '../../../common/hashing.js';
import {
  DocumentCatalog,
  isSourceFolder,
  documentsWithDisjointLists,
  originalSizes,
  ownFolders,
} from '../../corpus/index.js';
import { type FileNote, type Ingestion, type ListedFile, idOf } from './ingestion.js';
import { type FileRow, readFileRows } from './staged-files.js';
import { type Manifest, type SyncPlan, type PlannedUpload, planSync } from './sync-plan.js';

export interface PlannedIngestion {
  manifest: Manifest;
  rows: ReadonlyMap<string, FileRow>;
  files: ReadonlyMap<string, ListedFile>;
  plan: SyncPlan;
  /** The uploads that are yet to be read, from a staged file or a kept original. */
  unread: (PlannedUpload & { size: number })[];
  /** The uploads whose bytes are in neither place. */
  missing: PlannedUpload[];
}

/** A key that is equal for two uploads which give the same document version. */
export function parseKeyOf({ sha256, url, labels, encoding }: PlannedUpload): string {
  return fingerprint({ sha256, url, labels, encoding });
}

/** Compares an ingestion's files with the scope's newest version. It changes nothing. */
@Injectable()
export class IngestionPlanner {
  constructor(
    private readonly db: Database,
    private readonly documents: DocumentCatalog,
  ) {}

  async plan(ingestion: Ingestion): Promise<PlannedIngestion> {
    const { ingestionId, caller, scope, settings } = ingestion;
    const { folder } = settings;
    const manifest = await this.documents.manifest(caller, scope);
    const all = await readFileRows(this.db, ingestionId);
    const rows = new Map(all.map((row) => [row.documentId, row]));
    const listed = all.flatMap(({ file }) => file ?? []);
    const current = ingestion.trigger === 'reparse' ? stillKept(listed, manifest) : listed;
    const files = new Map(current.map((file) => [file.documentId, file]));
    const failed = all.flatMap(({ documentId, status, file, error }): FileNote[] =>
      !file && error && status === 'failed' ? [{ documentId, ...error }] : [],
    );
    const names = folder ? [folder.name, ...(folder.formerNames ?? [])] : [];
    const options = folder
      ? { ...settings, acl: folder.acl, baseUrl: folder.baseUrl }
      : { ...settings, takeOver: true };
    const disjointIds = folder?.acl
      ? []
      : await this.idsWithDisjointLists(ingestion, names, manifest);
    const plan = planSync({ names, files, failed, disjointIds }, manifest, options);

    const toParse = settings.dryRun
      ? []
      : plan.upload.filter((file) => rows.get(file.documentId)?.readAs !== parseKeyOf(file));
    const stagedSize = ({ documentId }: PlannedUpload) =>
      rows.get(documentId)?.stagedBytes ?? undefined;
    const unstaged = toParse.filter((file) => stagedSize(file) === undefined);
    // Reuse a stored original only if the caller may read its document, or a hash could probe for
    // it.
    const readable = new Set(manifest.documents.map(({ documentId }) => documentId));
    const kept = await originalSizes(
      this.db,
      ingestion,
      unstaged.filter((file) => readable.has(file.documentId)),
    );
    const sized = toParse.map((file) => ({
      ...file,
      size: stagedSize(file) ?? kept.get(file.documentId) ?? -1,
    }));
    return {
      manifest,
      rows,
      files,
      plan,
      unread: sized.filter(({ size }) => size >= 0),
      missing: sized.filter(({ size }) => size < 0),
    };
  }

  /**
   * The ids that the folder may not take, because their list shares no group with the folder's. An
   * ingest, unlike a source, may still take over a live document or bring back one of its own, and
   * the list then stays.
   */
  private async idsWithDisjointLists(
    ingestion: Ingestion,
    names: string[],
    { folders, documents }: Manifest,
  ) {
    const [acl = []] = names.flatMap((folderName) => {
      const remembered = folders.find(({ name }) => name === folderName)?.acl;
      return remembered ? [remembered] : [];
    });
    if (acl.length === 0) return [];
    const disjoint = await documentsWithDisjointLists(this.db, ingestion, acl);
    if (names.some(isSourceFolder)) return disjoint.map(idOf);
    const ours = new Set<string | null>(ownFolders(names));
    const present = new Set(documents.map(idOf));
    return disjoint
      .filter((row) => !ours.has(row.folder) && !present.has(row.documentId))
      .map(idOf);
  }
}

/** A reparse must not bring back a file that has been replaced or retired since it was queued. */
function stillKept(files: ListedFile[], { documents }: Manifest): ListedFile[] {
  const current = new Map(
    documents.map((document) => [
      document.documentId,
      document.hasOriginal && document.sourceSha256,
    ]),
  );
  return files.filter(({ documentId, sha256 }) => current.get(documentId) === sha256);
}
