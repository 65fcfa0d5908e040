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
  /** Empty drops the links. */
  baseUrl?: string;
  label?: Labels;
  /** Whether to replace documents that came from elsewhere. */
  takeOver?: boolean;
  /** In place of its git remote or its path. */
  folderName?: string;
  /** Other folders whose documents become this one's, to change and to retire. */
  replaces?: string[];
  /** Earlier ids by later ones, and restricted documents that have no later one. */
  renamed?: Map<string, string>;
  deleted?: string[];
  /** Whether to take files in formats that release 1 skipped, and that the scope has not held. */
  newFormats?: boolean;
  /** Whether to read the pictures that pages show. */
  illustrations?: boolean;
  dryRun?: boolean;
  allowEmpty?: boolean;
  /** For a gate's verdict, and then for the index, in seconds. */
  waitSeconds?: number;
}

/** What `footnote ingest --json` prints. */
export interface SyncResult extends VersionSummary, FileOutcomes {
  scope: string;
  ingestionId: string;
  /** What the folder is known by. */
  folder: string;
  /** The globs that applied, with those of earlier ingests. */
  globs: Required<Globs>;
  dryRun: boolean;
  gitCommit: string | null;
  renamed: Schema<'Rename'>[];
  /** New documents that took an access list which the ingest did not name. */
  restricted: string[];
  /** Documents from elsewhere, which stay. */
  foreign: string[];
}

type Names = [name: string, ...formerNames: string[]];
type Manifest = Schema<'CorpusManifest'>;

/** Times that the scope may move on, and call for other files than those that were sent. */
const MOST_ROUNDS = 10;

/** Sends a folder to the service, whose worker makes the scope hold it, in one corpus version. */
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
    const ingestion = await this.send(scan, before, await this.open(names, globs, gitCommit));
    const outcomes = await readOutcomes(this.client, ingestion);
    const { ingestionId, corpusVersion, previousVersion } = ingestion;
    const isNew = corpusVersion !== null && corpusVersion !== previousVersion;
    const mayInherit =
      previousVersion !== null && outcomes.added.length + outcomes.retired.length > 0;
    const after = isNew && mayInherit ? await throughRestart(() => this.manifest()) : undefined;
    const named = new Set(scan.failed.map(idOf));
    return {
      ...{ scope, ingestionId, folder: names[0], globs, dryRun, gitCommit },
      ...(await awaitVersion(this.client, ingestion, waitSeconds)),
      ...outcomes,
      renamed: after?.renames ?? [],
      restricted: after && !acl ? restrictedAmong(outcomes.added, after) : [],
      foreign: foreignAmong(before, names).filter((documentId) => !scan.files.has(documentId)),
      skipped: [...scan.skipped, ...outcomes.skipped],
      failed: [...scan.failed, ...outcomes.failed.filter((it) => !named.has(it.documentId))],
      warnings: [...scan.warnings, ...outcomes.warnings],
    };
  }

  /** A folder that gets a git remote goes by that from then on, and keeps its documents. */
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

  /** One that is opened twice does no harm, since only one is started. */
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

  /** Resolves once it has succeeded. */
  private async send(
    { files, failed }: FolderScan,
    before: Manifest,
    { ingestionId }: Schema<'Ingestion'>,
  ) {
    const uploader = new Uploader(this.client, ingestionId);
    // A path that is no document id has no document to keep in the scope.
    const standing = failed.filter(({ documentId: id }) => !documentIdFault(id) && !files.has(id));
    await uploader.list([...files.values()], standing);
    // Each start compares the whole scope, so files that it would surely ask for are sent first.
    const changed = this.options.dryRun ? [] : changedSince(before, [...files.values()]);
    if (changed.length > 0) await uploader.upload(changed);
    for (let round = 0; round < MOST_ROUNDS; round++) {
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

/** A document that the caller does not see is restricted too. */
function restrictedAmong(documentIds: string[], { documents }: Manifest) {
  const open = new Set(documents.filter(({ acl }) => acl.length === 0).map(idOf));
  return documentIds.filter((documentId) => !open.has(documentId));
}
