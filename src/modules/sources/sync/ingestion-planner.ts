import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import { fingerprint } from '../../../common/hashing.js';
import {
  DocumentCatalog,
  isSourceFolder,
  listedApartFrom,
  originalSizes,
  ownFolders,
} from '../../corpus/index.js';
import { type FileNote, type Ingestion, type ListedFile, idOf } from '../ingestions/ingestion.js';
import { type FileRow, readFileRows } from '../ingestions/staged-files.js';
import { type Manifest, type SyncPlan, type Upload, planSync } from './sync-plan.js';

export interface PlannedIngestion {
  manifest: Manifest;
  rows: ReadonlyMap<string, FileRow>;
  files: ReadonlyMap<string, ListedFile>;
  plan: SyncPlan;
  /** The uploads that are yet to be read, from a staged file or a kept original. */
  unread: (Upload & { size: number })[];
  /** Those whose bytes are in neither place. */
  missing: Upload[];
}

/** Equal for two uploads that give the same document version. */
export function readingOf({ sha256, url, labels, encoding }: Upload): string {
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
    const wanted = ingestion.trigger === 'reparse' ? stillKept(listed, manifest) : listed;
    const files = new Map(wanted.map((file) => [file.documentId, file]));
    const failed = all.flatMap(({ documentId, status, file, error }): FileNote[] =>
      !file && error && status === 'failed' ? [{ documentId, ...error }] : [],
    );
    const names = folder ? [folder.name, ...(folder.formerNames ?? [])] : [];
    const options = folder
      ? { ...settings, acl: folder.acl, baseUrl: folder.baseUrl }
      : { ...settings, takeOver: true };
    const misfits = folder?.acl ? [] : await this.misfits(ingestion, names, manifest);
    const plan = planSync({ names, files, failed, misfits }, manifest, options);

    const due = settings.dryRun
      ? []
      : plan.upload.filter((file) => rows.get(file.documentId)?.readAs !== readingOf(file));
    const stagedSize = ({ documentId }: Upload) => rows.get(documentId)?.stagedBytes ?? undefined;
    const unstaged = due.filter((file) => stagedSize(file) === undefined);
    // An original is lent only for a document that the caller may read, or a hash would test for it.
    const readable = new Set(manifest.documents.map(({ documentId }) => documentId));
    const kept = await originalSizes(
      this.db,
      ingestion,
      unstaged.filter((it) => readable.has(it.documentId)),
    );
    const sized = due.map((file) => ({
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
   * The ids whose list shares no group with the folder's. An ingest, whose caller may read them,
   * leaves such a list on a document that it takes over and on one of its own that comes back.
   */
  private async misfits(ingestion: Ingestion, names: string[], { folders, documents }: Manifest) {
    const [acl = []] = names.flatMap((wanted) => {
      const remembered = folders.find(({ name }) => name === wanted)?.acl;
      return remembered ? [remembered] : [];
    });
    if (acl.length === 0) return [];
    const apart = await listedApartFrom(this.db, ingestion, acl);
    if (names.some(isSourceFolder)) return apart.map(idOf);
    const ours = new Set<string | null>(ownFolders(names));
    const present = new Set(documents.map(idOf));
    return apart.filter((it) => !ours.has(it.folder) && !present.has(it.documentId)).map(idOf);
  }
}

/** A reparse must not bring back a file that has been replaced or retired since it was queued. */
function stillKept(files: ListedFile[], { documents }: Manifest): ListedFile[] {
  const current = new Map(
    documents.map((it) => [it.documentId, it.hasOriginal && it.sourceSha256]),
  );
  return files.filter(({ documentId, sha256 }) => current.get(documentId) === sha256);
}
