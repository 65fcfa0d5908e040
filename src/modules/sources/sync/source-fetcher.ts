import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { Problem } from '../../../common/problem.js';
import { DocumentCatalog } from '../../corpus/index.js';
import { MEBIBYTE, withIncludedIds } from '../../parsing/index.js';
import {
  Connector,
  type ListingEntry,
  type EntryNote,
  type Listing,
} from '../connectors/connector.js';
import { IngestionPlanner, type PlannedIngestion } from '../ingestions/ingestion-planner.js';
import { type IngestionRun, LeaseLost } from '../ingestions/ingestion-run.js';
import { type FileNote, type ListedFile, idOf } from '../ingestions/ingestion.js';
import { INGESTION_LIMITS } from '../ingestions/limits.js';
import { type IncomingFile, noteFiles, stageFiles } from '../ingestions/staged-files.js';
import type { Manifest } from '../ingestions/sync-plan.js';
import { type Source, findSource, folderOf } from '../source-rows.js';
import { SourceSecrets } from '../source-secrets.js';
import { documentIdsOf, includedIdsOf, pathOf } from './document-ids.js';

/** What a source remembers of each file of its last publication. */
export type Fingerprint = [path: string, fingerprint: string, documentId: string, sha256: string];

/** What a sync keeps of its listing, for the publication. */
export interface ListingSummary {
  state: unknown;
  /** How many skipped files are counted but not listed. */
  unnamed: number;
}

type Download = { entry: ListingEntry; file: ListedFile };

const READ_CONCURRENCY = 4;
const BATCH_BYTES = 8 * MEBIBYTE;
const BATCH_FILES = 200;
/** A repository's code would otherwise fill the table at every sync. */
const MAX_SKIPPED_LISTED = 200;
const MAX_NOTED_PATH_BYTES = 1024;

/** Lists a source, and stages the files that have changed. After a crash it starts over. */
@Injectable()
export class SourceFetcher {
  constructor(
    private readonly db: Database,
    private readonly connector: Connector,
    private readonly secrets: SourceSecrets,
    private readonly documents: DocumentCatalog,
    private readonly planner: IngestionPlanner,
  ) {}

  async fetch(run: IngestionRun): Promise<void> {
    const source = await this.sourceOf(run);
    const manifest = await this.documents.manifest(run.ingestion.caller, source.scope);
    const { state, current } = await this.lastSyncState(source, manifest);
    const identity = identityOf(run, source);
    const idOfPath = includedIdsOf([], manifest, identity);
    const own = manifest.folders.find(({ name }) => name === folderOf(source.sourceId));
    const listing = await this.connector.open(await this.secrets.definitionOf(source), {
      state,
      fingerprints: new Map([...current].map(([path, file]) => [path, file.fingerprint ?? ''])),
      storedPaths: new Set(own?.documentIds.map((id) => pathOf(source, id))),
      // Another source's erased file may have the path of one of this source's.
      erased: manifest.erased.flatMap((id) => {
        const path = pathOf(source, id);
        return idOfPath(path) === id ? [path] : [];
      }),
      signal: run.signal,
      onProgress: ({ checked, found }) => run.reportProgress(checked, found),
    });
    try {
      const paths = [...listing.entries, ...listing.failed].map(({ path }) => path);
      const ids = documentIdsOf(paths, manifest, identity);
      const includedId = includedIdsOf(paths, manifest, identity);
      const withStaleIncludeIds = new Set(
        manifest.documents
          .filter(({ includes }) => includes.some((id) => includedId(pathOf(source, id)) !== id))
          .map(idOf),
      );
      await this.resetFileNotes(run, listing, ids);
      const erased = new Set(manifest.erased);
      const downloads = listing.entries.map((entry) => {
        const { path, fingerprint, mediaType, encoding } = entry;
        const documentId = ids.get(path) ?? path;
        const known = current.get(path);
        const isCurrent =
          known?.fingerprint === fingerprint &&
          known.documentId === documentId &&
          !withStaleIncludeIds.has(documentId);
        const unread = { documentId, path, fingerprint, sha256: '', isUtf8: false, encoding };
        const file = isCurrent ? known : { ...unread, url: entry.url ?? '' };
        return {
          entry: { ...entry, read: async () => withIncludedIds(await entry.read(), includedId) },
          file: { ...file, mediaType },
          isNeeded: !isCurrent && !erased.has(documentId),
        };
      });
      const rest = downloads.filter(({ isNeeded }) => !isNeeded).map(({ file }) => file);
      for (let at = 0; at < rest.length; at += INGESTION_LIMITS.batchFiles) {
        await this.stage(run, rest.slice(at, at + INGESTION_LIMITS.batchFiles));
      }
      await this.download(
        run,
        downloads.filter(({ isNeeded }) => isNeeded),
      );
      // An unchanged file is needed too if it is to be read anew and its original was not kept.
      const missing = new Set(
        (await this.planner.plan(run.ingestion)).missing.map((file) => file.path),
      );
      await this.download(
        run,
        downloads.filter(({ entry }) => missing.has(entry.path)),
      );
      await faultPoint('ingestion.fetched', source.scope);
      const summary: ListingSummary = {
        state: listing.state ?? null,
        unnamed: Math.max(0, listing.skipped.length - MAX_SKIPPED_LISTED),
      };
      await this.db.statement((tx) =>
        run.update(
          tx,
          sql`step = 'parsing', listing = ${JSON.stringify(summary)}, git_commit = ${listing.revision}`,
        ),
      );
    } finally {
      await listing.close();
    }
  }

  /** Sends the sync back to its fetch if the scope has moved on in a way that calls for other files or ids. */
  async assertCurrent(run: IngestionRun, { files, missing, manifest }: PlannedIngestion) {
    const listed = [...files.values()];
    const paths = listed.flatMap(({ path }) => path ?? []);
    const ids = documentIdsOf(paths, manifest, identityOf(run, await this.sourceOf(run)));
    const hasMoved = listed.some(({ path = '', documentId }) => ids.get(path) !== documentId);
    if (missing.length === 0 && !hasMoved) return;
    await run.enterStep('fetching');
    throw Problem.conflict('CORPUS_VERSION_CONFLICT', 'The scope kept changing during the sync.');
  }

  private async sourceOf({ ingestion }: IngestionRun): Promise<Source> {
    const source = await findSource(this.db, ingestion.sourceId ?? '');
    if (!source) throw new LeaseLost();
    return source;
  }

  /**
   * Reads the last sync's state. A fingerprint counts only while the scope still has that exact
   * file.
   */
  private async lastSyncState({ sourceId }: Source, manifest: Manifest) {
    const row = await this.db.maybe<{ state: unknown; fingerprints: Fingerprint[] }>(
      sql`SELECT state, fingerprints FROM sources WHERE id = ${sourceId}`,
    );
    const own = new Set(
      manifest.folders.find(({ name }) => name === folderOf(sourceId))?.documentIds,
    );
    const documents = new Map(
      manifest.documents.map((document) => [document.documentId, document]),
    );
    const current = new Map<string, ListedFile>();
    for (const [path, fingerprint, documentId, sha256] of row?.fingerprints ?? []) {
      const stored = documents.get(documentId);
      if (!own.has(documentId) || stored?.sourceSha256 !== sha256) continue;
      const asStored = { url: stored.url ?? '', encoding: stored.encoding ?? undefined };
      current.set(path, { documentId, path, fingerprint, sha256, isUtf8: false, ...asStored });
    }
    return { state: row?.state ?? null, current };
  }

  /**
   * Replaces what an earlier attempt recorded with the skipped and failed paths of this listing.
   */
  private resetFileNotes(
    run: IngestionRun,
    { failed, skipped }: Listing,
    ids: Map<string, string>,
  ) {
    const { ingestionId } = run.ingestion;
    const noteOf = ({ path, code, message }: EntryNote): FileNote => ({
      documentId: storable(
        Buffer.from(ids.get(path) ?? path).toString('utf8', 0, MAX_NOTED_PATH_BYTES),
      ),
      code,
      message: storable(message),
    });
    return run.write(async (tx) => {
      await run.update(tx, sql`staged_bytes = 0`);
      await tx.run(sql`DELETE FROM ingestion_files WHERE ingestion_id = ${ingestionId}`);
      await noteFiles(tx, ingestionId, 'skipped', skipped.slice(0, MAX_SKIPPED_LISTED).map(noteOf));
      await noteFiles(tx, ingestionId, 'failed', failed.map(noteOf));
    });
  }

  private async download(run: IngestionRun, downloads: Download[]): Promise<void> {
    const limit = pLimit(READ_CONCURRENCY);
    let batch: IncomingFile[] = [];
    let size = 0;
    let done = 0;
    const flush = () => {
      const full = batch;
      [batch, size] = [[], 0];
      return this.stage(run, full);
    };
    const read = async ({ entry, file }: Download) => {
      const bytes = await entry.read();
      batch.push({ ...file, bytes });
      size += bytes.length;
      run.reportProgress(++done, downloads.length);
      if (size >= BATCH_BYTES || batch.length >= BATCH_FILES) await flush();
    };
    await Promise.all(downloads.map((download) => limit(read, download))).finally(limit.clearQueue);
    await flush();
  }

  private async stage(run: IngestionRun, files: IncomingFile[]): Promise<void> {
    if (files.length > 0) await run.write((tx) => stageFiles(tx, run.ingestion, files));
  }
}

function identityOf({ ingestion }: IngestionRun, { name, sourceId }: Source) {
  return { name, folder: folderOf(sourceId), takeOver: ingestion.settings.takeOver };
}

/** Replaces the characters that a remote name may hold and Postgres cannot store. */
function storable(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\ufffd');
}
