import { OperatorError } from '../../common/operator-error.js';
import { Problem } from '../../common/problem.js';
import { NO_VERSION } from '../../modules/corpus/names.js';
import type { Schema, ServiceClient } from '../client/index.js';
import { type FileNote, FolderScan } from './folder-scan.js';
import { awaitVerdict } from './gate-verdict.js';
import { gitCommitOf } from './git-commit.js';
import { awaitIndex } from './index-wait.js';
import type { Globs } from './path-filter.js';
import { type SourceOptions, type SyncPlan, idOf, narrows, planSync } from './sync-plan.js';
import { Uploader } from './uploader.js';

export interface SyncOptions extends Globs, SourceOptions {
  scope: string;
  dryRun?: boolean;
  allowEmpty?: boolean;
  /** For a gate's verdict, and then for the index, in seconds. */
  waitSeconds?: number;
}

/** What `footnote ingest --json` prints. */
export interface SyncResult {
  scope: string;
  dryRun: boolean;
  /** The next four are null when nothing was published. */
  corpusVersion: string | null;
  status: Schema<'CorpusVersion'>['status'] | null;
  documents: number | null;
  chunks: number | null;
  blockedReason: string | null;
  previousVersion: string | null;
  gitCommit: string | null;
  added: string[];
  changed: string[];
  retired: string[];
  accessChanged: string[];
  unchanged: number;
  erased: string[];
  skipped: FileNote[];
  failed: FileNote[];
  /** About files that were read only in part. */
  warnings: string[];
}

const MAX_ATTEMPTS = 10;

/** Makes a scope mirror a folder, in one corpus version. */
export class FolderSync {
  private readonly scan: FolderScan;
  private readonly uploader: Uploader;

  constructor(
    private readonly client: ServiceClient,
    folder: string,
    private readonly options: SyncOptions,
  ) {
    this.scan = new FolderScan(folder, options);
    this.uploader = new Uploader(client, options);
  }

  /** If the scope moves on meanwhile, it plans again, so the last of two ingests wins whole. */
  async run(): Promise<SyncResult> {
    const { files, failed, root } = this.scan;
    if (files.size + failed.length === 0 && !this.options.allowEmpty) {
      throw new OperatorError(
        `Found no documents in ${root}, so nothing was changed. Check the path, .gitignore, ` +
          '--include and --exclude, or add --allow-empty to retire everything in the scope.',
      );
    }
    const gitCommit = await gitCommitOf(root);
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.attempt(gitCommit);
      } catch (error) {
        const overtaken = error instanceof Problem && error.status === 409;
        if (!overtaken || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  private async attempt(gitCommit: string | null): Promise<SyncResult> {
    const { scope, acl, dryRun = false, allowEmpty = false } = this.options;
    const manifest = await this.client.get('/v1/corpora/{scope}/manifest', { path: { scope } });
    const { baseVersion } = manifest;
    const plan = planSync(this.scan, manifest, this.options);
    if (!dryRun) await this.uploader.upload(plan.upload);
    // A file that failed keeps its old text, which may be what the wider list was not meant to show.
    plan.relist = plan.relist.filter(
      (known) => this.wasRead(known.documentId) || narrows(known.acl, acl ?? []),
    );

    const put = new Map(plan.relist.map((known) => [known.documentId, known.documentVersion]));
    for (const { documentId } of plan.upload) {
      const stored = this.uploader.stored.get(documentId);
      if (stored) put.set(documentId, stored);
    }
    const leavesNothing = put.size === 0 && plan.retire.length === manifest.documents.length;
    const declined = dryRun || (leavesNothing && (!allowEmpty || baseVersion === NO_VERSION));
    const published = declined
      ? undefined
      : await this.client.post('/v1/corpora/{scope}/versions', {
          path: { scope },
          body: {
            baseVersion,
            put: [...put].map(([documentId, documentVersion]) => ({
              documentId,
              documentVersion,
              acl,
            })),
            retire: plan.retire,
            gitCommit: gitCommit ?? undefined,
          },
        });
    const version =
      published && (await awaitVerdict(this.client, published, this.options.waitSeconds));
    if (version) await awaitIndex(this.client, version, this.options.waitSeconds);
    return {
      scope,
      dryRun,
      corpusVersion: version?.corpusVersion ?? null,
      status: version?.status ?? null,
      documents: version?.documents ?? null,
      chunks: version?.chunks ?? null,
      blockedReason: version?.blockedReason ?? null,
      previousVersion: baseVersion === NO_VERSION ? null : baseVersion,
      gitCommit,
      retired: version || dryRun ? plan.retire : [],
      ...this.tally(manifest, plan),
    };
  }

  private wasRead(documentId: string): boolean {
    return this.scan.files.has(documentId) && !this.uploader.refused.has(documentId);
  }

  private tally(manifest: Schema<'CorpusManifest'>, plan: SyncPlan) {
    const { stored, refused, warnings } = this.uploader;
    const before = new Map(
      manifest.documents.map((known) => [known.documentId, known.documentVersion]),
    );
    const uploads = plan.upload.map(idOf);
    const accepted = uploads.filter((id) => !refused.has(id));
    const added = accepted.filter((id) => !before.has(id));
    const changed = accepted.filter((id) => before.has(id) && before.get(id) !== stored.get(id));
    const refusals = uploads.flatMap((id) => refused.get(id) ?? []);
    const erased = [...plan.erased, ...refusals.filter(isErasure).map(idOf)];
    const touched = added.length + changed.length + refusals.length + plan.erased.length;
    return {
      added,
      changed,
      accessChanged: plan.relist.map(idOf),
      unchanged: this.scan.files.size - touched,
      erased,
      skipped: this.scan.skipped,
      failed: [...this.scan.failed, ...refusals.filter((refusal) => !isErasure(refusal))],
      warnings: accepted.flatMap((id) => warnings.get(id) ?? []),
    };
  }
}

function isErasure({ code }: FileNote): boolean {
  return code === 'DOCUMENT_ERASED';
}
