import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { sha256 } from '../../../common/hashing.js';
import { DocumentAccess, type DocumentRef, ErasureService } from '../../corpus/index.js';
import { type Manifest, manifestOf, type Provenance, sourcesOf } from '../format/manifest.js';
import type { ProjectVault } from '../format/project-vault.js';
import type { Vault } from '../format/vault.js';
import { VaultConnection } from '../vault-connection.js';
import { LockMirror } from '../withdrawal/lock-mirror.js';
import { requestPurge } from '../withdrawal/purge-requests.js';
import { markLost } from './mark-lost.js';
import { StagedSources } from './staged-sources.js';

export interface Staged {
  taskId: string;
  projectId: string;
  sha256: string;
  provenance: Provenance;
  stagedReport: Buffer;
}

/** Moves reports from staging into the vault. It may be killed at any step and simply run again. */
@Injectable()
export class Publisher {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly sources: StagedSources,
    private readonly access: DocumentAccess,
    private readonly erasures: ErasureService,
    private readonly locks: LockMirror,
  ) {}

  /** One batch, from one project. */
  async publish(vault: Vault, projectId: string, staged: Staged[]): Promise<void> {
    const project = await vault.project(projectId);
    const { restricted, erased } = await this.restrictionsOn(projectId, staged);
    const standing = staged.filter((report) => !quotesAny(report, erased));
    const { reports, contents } = await this.keepWhole(project, standing);
    if (reports.length === 0) return;

    const publication = {
      ...(await this.connection.publisher()),
      keyReference: project.keyReference,
    };
    const manifests = reports.map((report) => {
      const sensitivity = quotesAny(report, restricted) ? 'restricted' : 'project';
      return manifestOf(report.provenance, { ...publication, sensitivity });
    });
    const blobs = new Map(reports.map((report) => [report.sha256, report.stagedReport]));
    const batch = await project.publish(manifests, blobs, contents);
    await this.locks.lockBatch(project, batch, manifests);
    // Had the mount changed meanwhile, the receipts would vouch for the wrong disk.
    await vault.confirmIdentity();
    await faultPoint('vault.before-receipt');
    await this.recordReceipts(projectId, batch, manifests, [...contents.keys()]);
  }

  /** What a reader with no groups may not see is either restricted or erased. */
  private async restrictionsOn(projectId: string, staged: Staged[]) {
    const sources = staged.flatMap(({ provenance }) => sourcesOf(provenance));
    const distinct = [...new Map(sources.map((it) => [it.documentVersion, it])).values()];
    const anyone = { projectId, roles: [], groups: [] };
    const restricted = await this.access.withdrawn(this.db, anyone, distinct);
    const erased = await this.erasures.erased(this.db, projectId, restricted);
    return { restricted: versionsOf(restricted), erased: versionsOf(erased) };
  }

  /** A report whose bytes or sources are not whole goes to backfill instead. */
  private async keepWhole(project: ProjectVault, staged: Staged[]) {
    const { staged: contents, lost } = await this.sources.gather(project, hashesQuotedBy(staged));
    const isWhole = (report: Staged) =>
      sha256(report.stagedReport) === report.sha256 &&
      !sourcesOf(report.provenance).some((source) => lost.includes(source.sha256));
    const reports = staged.filter(isWhole);
    if (reports.length < staged.length) {
      const taskIds = staged.filter((it) => !reports.includes(it)).map(({ taskId }) => taskId);
      await this.db.statement((tx) => markLost(tx, project.projectId, { taskIds, sources: lost }));
    }
    const needed = new Set(hashesQuotedBy(reports));
    return { reports, contents: new Map([...contents].filter(([hash]) => needed.has(hash))) };
  }

  private async recordReceipts(
    projectId: string,
    batch: string,
    manifests: Manifest[],
    sources: string[],
  ) {
    // A join that was planned while the table was small would scan it once for each report.
    const hashes = Object.fromEntries(manifests.map((it) => [it.resource.id, it.manifestSha256]));
    const recorded = await this.db.statement((tx) =>
      tx.run(sql`
        WITH stored AS (
          UPDATE vault_sources SET staged_text = NULL
          WHERE project_id = ${projectId} AND sha256 = ANY(${sources})
        )
        UPDATE vault_receipts
        SET status = 'archived', staged_report = NULL, batch = ${batch},
            manifest_sha256 = ${JSON.stringify(hashes)}::jsonb->>task_id,
            archived_at = now(), verified_at = now()
        WHERE task_id = ANY(${Object.keys(hashes)}) AND status IN ('staged', 'archived')`),
    );
    // One was withdrawn on its way, and the purge may have come before its blobs did.
    if (recorded < manifests.length) await this.db.statement((tx) => requestPurge(tx, projectId));
  }
}

function versionsOf(documents: DocumentRef[]): Set<string> {
  return new Set(documents.map(({ documentVersion }) => documentVersion));
}

function quotesAny({ provenance }: Staged, versions: Set<string>): boolean {
  return sourcesOf(provenance).some(({ documentVersion }) => versions.has(documentVersion));
}

function hashesQuotedBy(reports: Staged[]): string[] {
  const sources = reports.flatMap(({ provenance }) => sourcesOf(provenance));
  return [...new Set(sources.map((source) => source.sha256))];
}
