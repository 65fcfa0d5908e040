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

export interface StagedReport {
  taskId: string;
  projectId: string;
  sha256: string;
  provenance: Provenance;
  stagedReport: Buffer;
}

/** Moves reports from staging into the vault. It is safe to kill at any step and run again. */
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

  /** Publishes one project's staged reports as one batch. */
  async publish(vault: Vault, projectId: string, staged: StagedReport[]): Promise<void> {
    const project = await vault.project(projectId);
    const { restricted, erased } = await this.restrictionsOn(projectId, staged);
    const notErased = staged.filter((report) => !quotesAny(report, erased));
    const { reports, contents } = await this.selectIntact(project, notErased);
    if (reports.length === 0) return;

    const publication = {
      ...(await this.connection.publisherInfo()),
      keyReference: project.keyReference,
    };
    const manifests = reports.map((report) => {
      const sensitivity = quotesAny(report, restricted) ? 'restricted' : 'project';
      return manifestOf(report.provenance, { ...publication, sensitivity });
    });
    const blobs = new Map(reports.map((report) => [report.sha256, report.stagedReport]));
    const batch = await project.publish(manifests, blobs, contents);
    await this.locks.lockBatch(project, batch, manifests);
    // If the mount had changed meanwhile, the receipts would point at the wrong disk.
    await vault.confirmIdentity();
    await faultPoint('vault.before-receipt');
    await this.recordReceipts(projectId, batch, manifests, [...contents.keys()]);
  }

  /**
   * Finds the quoted documents that a reader with no groups may not see. Each has an access list or
   * has been erased.
   */
  private async restrictionsOn(projectId: string, staged: StagedReport[]) {
    const sources = staged.flatMap(({ provenance }) => sourcesOf(provenance));
    const distinct = [...new Map(sources.map((item) => [item.documentVersion, item])).values()];
    const anyone = { projectId, roles: [], groups: [] };
    const restricted = await this.access.withdrawn(this.db, anyone, distinct);
    const erased = await this.erasures.erased(this.db, projectId, restricted);
    return { restricted: versionsOf(restricted), erased: versionsOf(erased) };
  }

  /** Returns the reports whose bytes and sources are intact, and marks the others as lost. */
  private async selectIntact(project: ProjectVault, staged: StagedReport[]) {
    const { staged: contents, lost } = await this.sources.gather(project, hashesQuotedBy(staged));
    const isIntact = (report: StagedReport) =>
      sha256(report.stagedReport) === report.sha256 &&
      !sourcesOf(report.provenance).some((source) => lost.includes(source.sha256));
    const reports = staged.filter(isIntact);
    if (reports.length < staged.length) {
      const taskIds = staged.filter((item) => !reports.includes(item)).map(({ taskId }) => taskId);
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
    // A report was withdrawn during publication, and its purge may have run before its blobs were
    // written.
    if (recorded < manifests.length) await this.db.statement((tx) => requestPurge(tx, projectId));
  }
}

function versionsOf(documents: DocumentRef[]): Set<string> {
  return new Set(documents.map(({ documentVersion }) => documentVersion));
}

function quotesAny({ provenance }: StagedReport, versions: Set<string>): boolean {
  return sourcesOf(provenance).some(({ documentVersion }) => versions.has(documentVersion));
}

function hashesQuotedBy(reports: StagedReport[]): string[] {
  const sources = reports.flatMap(({ provenance }) => sourcesOf(provenance));
  return [...new Set(sources.map((source) => source.sha256))];
}
