import type { Labels } from '../../common/labels.js';
import { OperatorError } from '../../common/operator-error.js';
import type { Globs } from '../../common/path-filter.js';
import { Problem } from '../../common/problem.js';
import { documentIdFault, ownFolders } from '../../modules/corpus/names.js';
import { idOf } from '../../modules/sources/ingestions/ingestion.js';
import type { Schema, ServiceClient } from '../client/index.js';
import { type FileOutcomes, readOutcomes } from './file-outcomes.js';
import { type GlobOptions, globsFor } from './folder-globs.js';
import { FolderScan, rootOf, type SourceFile } from './folder-scan.js';
import { gitCommitOf, gitPlaceOf } from './git-checkout.js';
import { renamesOf } from './ingest-options.js';
import { awaitIngestion, throughRestart } from './ingestion-wait.js';
import { awaitsOptIn } from './new-formats.js';
import { type VersionSummary, awaitVersion } from './published-version.js';
import { Uploader } from './uploader.js';

export interface SyncOptions extends GlobOptions {
  scope: string;
  acl?: string[];
  encoding?: string;
  /** An empty string removes the documents' links. */
  baseUrl?: string;
  label?: Labels;
  /** Whether to replace documents that came from elsewhere. */
  takeOver?: boolean;
  /** The folder's name, instead of its git remote or its path. */
  folderName?: string;
  /** Other folders whose documents become this one's, to change and to retire. */
  replaces?: string[];
  /** The old id of each renamed document, by its new id. */
  renamed?: Map<string, string>;
  /** Restricted documents that were deleted, not renamed. */
  deleted?: string[];
  /** Whether to take files in opt-in formats that this folder has not published before. */
  newFormats?: boolean;
  /** Whether to read the pictures that pages show. */
  illustrations?: boolean;
  dryRun?: boolean;
  allowEmpty?: boolean;
  /** How long to wait for a gate's verdict, and then for the index. */
  waitSeconds?: number;
}

/** What `footnote ingest --json` prints. */
export interface SyncResult extends VersionSummary, FileOutcomes {
  scope: string;
  ingestionId: string;
  /** The name by which the scope knows the folder. */
  folder: string;
  /** The globs that applied, with those of earlier ingests. */
  globs: Required<Globs>;
  dryRun: boolean;
  gitCommit: string | null;
  renamed: Schema<'Rename'>[];
  /** New documents that took an access list which the ingest did not name. */
  restricted: string[];
  /** The scope's documents that came from elsewhere. They are left as they are. */
  foreign: string[];
}

type Names = [name: string, ...formerNames: string[]];
type Manifest = Schema<'CorpusManifest'>;

/** An ingestion is started again when it asks for more files, as it may if the scope changes. */
const MAX_START_ATTEMPTS = 10;

/** Mirrors a folder in a scope: it scans and sends the files, and a worker publishes one version. */
export class FolderSync {
  private readonly root: string;

  constructor(
    private readonly client: ServiceClient,
    folder: string,
    private readonly options: SyncOptions,
  ) {
    this.root = rootOf(folder);
  }

  async run(): Promise<SyncResult> {
    const { scope, acl, dryRun = false, waitSeconds } = this.options;
    const [gitCommit, names, before] = await Promise.all([
      gitCommitOf(this.root),
      this.names(),
      this.manifest(),
    ]);
    const globs = globsFor(before, names, this.options);
    const scan = await this.scan(before, names, globs);
    const ingestion = await this.send(
      scan,
      before,
      names,
      await this.open(names, globs, gitCommit),
    );
    const outcomes = await readOutcomes(this.client, ingestion);
    const { ingestionId, corpusVersion, previousVersion } = ingestion;
    const hasNewVersion = corpusVersion !== null && corpusVersion !== previousVersion;
    const mayInherit =
      previousVersion !== null && outcomes.added.length + outcomes.retired.length > 0;
    const after =
      hasNewVersion && mayInherit ? await throughRestart(() => this.manifest()) : undefined;
    const failedLocally = new Set(scan.failed.map(idOf));
    return {
      ...{ scope, ingestionId, folder: names[0], globs, dryRun, gitCommit },
      ...(await awaitVersion(this.client, ingestion, waitSeconds)),
      ...outcomes,
      renamed: after?.renames ?? [],
      restricted: after && !acl ? restrictedAmong(outcomes.added, after) : [],
      foreign: foreignAmong(before, names).filter((documentId) => !scan.files.has(documentId)),
      skipped: [...scan.skipped, ...outcomes.skipped],
      failed: [
        ...scan.failed,
        ...outcomes.failed.filter((it) => !failedLocally.has(it.documentId)),
      ],
      warnings: [...scan.warnings, ...outcomes.warnings],
    };
  }

  /** The folder's name, then its former names, so it keeps its documents when it gains a remote. */
  private async names(): Promise<Names> {
    const { folderName, replaces = [] } = this.options;
    if (folderName) return [folderName, ...replaces];
    const { root } = this;
    const place = await gitPlaceOf(root);
    return place ? [place, root, ...replaces] : [root, ...replaces];
  }

  private manifest(): Promise<Manifest> {
    return this.client.get('/v1/corpora/{scope}/manifest', { path: { scope: this.options.scope } });
  }

  private async scan(manifest: Manifest, names: Names, globs: Required<Globs>) {
    const held = new Set(manifest.documents.map(({ documentId }) => documentId));
    const takesIllustration = (id: string) => this.options.illustrations ?? held.has(id);
    const scan = new FolderScan(this.root, { ...globs, takesIllustration });
    if (scan.files.size + scan.failed.length === 0 && !this.options.allowEmpty) {
      throw new OperatorError(
        `Found no documents in ${this.root}, so nothing was changed. Check the path, .gitignore, ` +
          '--include and --exclude, which hold until --reset-globs, or add --allow-empty to retire ' +
          'all that came from it.',
      );
    }
    if (!this.options.newFormats) scan.withhold(awaitsOptIn(manifest, names));
    const encodings = new Map(manifest.documents.map((it) => [it.documentId, it.encoding]));
    const own = manifest.folders.filter(({ name }) => ownFolders(names).includes(name));
    await scan.assemble({
      hasBaseUrl: [this.options, ...own].some(({ baseUrl }) => typeof baseUrl === 'string'),
      erased: manifest.erased,
      encodingOf: (id) => this.options.encoding ?? encodings.get(id) ?? undefined,
    });
    return scan;
  }

  /** Opens an ingestion. A retry may open a second one, which is harmless as it is never started. */
  private open([name, ...formerNames]: Names, globs: Required<Globs>, gitCommit: string | null) {
    const { scope, acl, baseUrl, deleted, encoding, takeOver, allowEmpty, dryRun } = this.options;
    const body = {
      ...{ scope, encoding, takeOver, allowEmpty, dryRun },
      folder: { name, formerNames, acl, baseUrl, deleted, ...globs },
      labels: this.options.label,
      renamed: renamesOf(this.options.renamed),
      gitCommit: gitCommit ?? undefined,
    };
    return throughRestart(() => this.client.post('/v1/ingestions', { body }));
  }

  /** Uploads the files, starts the ingestion, and resolves once it has succeeded. */
  private async send(
    { files, failed }: FolderScan,
    before: Manifest,
    names: Names,
    { ingestionId }: Schema<'Ingestion'>,
  ) {
    const uploader = new Uploader(this.client, ingestionId);
    // A failed file keeps its stored document, but a path that is not a valid id cannot have one.
    const failedDocuments = failed.filter(
      ({ documentId: id }) => !documentIdFault(id) && !files.has(id),
    );
    await uploader.list([...files.values()], failedDocuments);
    // Each start compares the whole scope, so files that it would surely ask for are sent first.
    const foreign = new Set(this.options.takeOver ? [] : foreignAmong(before, names));
    const own = [...files.values()].filter(({ documentId }) => !foreign.has(documentId));
    const changed = this.options.dryRun ? [] : changedSince(before, own);
    if (changed.length > 0) await uploader.upload(changed);
    for (let attempt = 0; attempt < MAX_START_ATTEMPTS; attempt++) {
      const { missing, ...started } = await throughRestart(() =>
        this.client.post('/v1/ingestions/{ingestionId}/start', { path: { ingestionId } }),
      );
      if (missing.length > 0) await uploader.upload(missing.flatMap((id) => files.get(id) ?? []));
      const ingestion = await awaitIngestion(this.client, started.ingestion);
      if (ingestion.status === 'succeeded') return ingestion;
      if (ingestion.error) throw new Problem(422, ingestion.error.code, ingestion.error.message);
      if (ingestion.status !== 'open') break;
    }
    throw new OperatorError('The scope kept changing, so nothing was published. Ingest again.');
  }
}

function changedSince({ documents, erased }: Manifest, files: SourceFile[]): SourceFile[] {
  const stored = new Map(documents.map((it) => [it.documentId, it.sourceSha256]));
  const isErased = new Set(erased);
  return files.filter(
    (it) => stored.get(it.documentId) !== it.sha256 && !isErased.has(it.documentId),
  );
}

function foreignAmong({ documents, folders }: Manifest, names: Names): string[] {
  const own = folders.filter(({ name }) => ownFolders(names).includes(name));
  const ours = new Set(own.flatMap(({ documentIds }) => documentIds));
  return documents.map(idOf).filter((documentId) => !ours.has(documentId));
}

/** The documents that have an access list. One that the manifest hides from the caller has one. */
function restrictedAmong(documentIds: string[], { documents }: Manifest) {
  const open = new Set(documents.filter(({ acl }) => acl.length === 0).map(idOf));
  return documentIds.filter((documentId) => !open.has(documentId));
}
