import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { defineTopic, Outbox } from '../../outbox/index.js';
import type { VaultPurge } from '../entities/vault-purge.entity.js';
import { catalogueOf } from '../format/catalogue.js';
import type { Provenance } from '../format/manifest.js';
import type { ProjectVault } from '../format/project-vault.js';
import { standingOf } from '../format/standing.js';
import { markLost } from '../publication/mark-lost.js';
import { VaultConnection } from '../vault-connection.js';
import { NoticeExchange } from './notice-exchange.js';
import { NoticeLog } from './notice-log.js';

/** Modules that keep copies of reports should now drop those whose standing is `deleted`. */
export const PURGE_DUE = defineTopic<{ projectId: string }>('vault.purge-due');

type Due = Pick<VaultPurge, 'projectId' | 'request'> & { now: Date };

/**
 * Deletes a blob when no artifact needs it. References are counted in the vault itself, since it
 * may hold reports that this database has never heard of.
 */
@Injectable()
export class BlobPurge {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly log: NoticeLog,
    private readonly exchange: NoticeExchange,
    private readonly outbox: Outbox,
  ) {}

  /** Resolves to the number of blobs deleted. A project is due again in a day, as retention ends. */
  async purgeDue(): Promise<number> {
    const due = await this.db.rows<Due>(
      sql`SELECT project_id, request, now() FROM vault_purges WHERE due_at <= now()`,
    );
    // Staged text goes even while the vault is away, and no blob goes before its tombstone is there.
    for (const { projectId, now } of due) {
      await this.purgeStaging(projectId, now);
      await this.db.statement((tx) => this.outbox.send(tx, PURGE_DUE, { projectId }));
    }
    await this.exchange.writeOut();
    let deleted = 0;
    for (const { projectId, request, now } of due) {
      const project = await (await this.connection.confirmed()).project(projectId);
      deleted += await this.purgeBlobs(project, now);
      await this.db.statement((tx) =>
        tx.run(
          sql`UPDATE vault_purges SET due_at = now() + interval '1 day' WHERE request = ${request}`,
        ),
      );
    }
    return deleted;
  }

  private async purgeStaging(projectId: string, now: Date): Promise<void> {
    const { gone, kept } = await this.sort(projectId, await this.withdrawn(projectId), now);
    const needed = hashesIn([...kept, ...(await this.inFlight(projectId, now))]);
    const unneeded = [...hashesIn(gone)].filter((hash) => !needed.has(hash));
    await this.db.statement((tx) =>
      tx.run(sql`
        WITH sources AS (
          DELETE FROM vault_sources
          WHERE project_id = ${projectId} AND sha256 = ANY(${unneeded}) AND staged_text IS NOT NULL
        )
        UPDATE vault_receipts SET staged_report = NULL
        WHERE task_id = ANY(${gone.map(({ resource }) => resource.id)}) AND staged_report IS NOT NULL`),
    );
  }

  private async purgeBlobs(project: ProjectVault, now: Date): Promise<number> {
    const { projectId } = project;
    const needed = new Set<string>();
    // Receipts also know what a killed publisher wrote and never committed.
    const withdrawn = await this.withdrawn(projectId);
    // A damaged batch is the scrub's to report. It must not keep erased text alive.
    for await (const { manifest, standing } of catalogueOf(project, () => undefined)) {
      if (standing !== 'readable') withdrawn.push(manifest);
      else for (const { sha256 } of manifest.members) needed.add(sha256);
    }
    const present = new Set(await project.list('blobs'));
    const { gone, kept } = await this.sort(projectId, withdrawn, now);
    const alsoNeeded = hashesIn([...kept, ...(await this.inFlight(projectId, now))]);
    const unneeded = [...hashesIn(gone)].filter((it) => !needed.has(it) && !alsoNeeded.has(it));
    const doomed = unneeded.filter((hash) => present.has(project.nameOf(hash)));
    await faultPoint('vault.before-purge');
    await project.removeBlobs(doomed);
    await this.forget(projectId, new Set(unneeded), now);
    return doomed.length;
  }

  /** A report staged in the last instant may have counted on a source that has just gone. */
  private async forget(projectId: string, sources: Set<string>, since: Date): Promise<void> {
    const taskIds = (await this.inFlight(projectId, since))
      .filter(({ members }) => members.some(({ sha256 }) => sources.has(sha256)))
      .map(({ resource }) => resource.id);
    await this.db.statement((tx) => markLost(tx, projectId, { taskIds, sources: [...sources] }));
  }

  /** By the database's notices, read last, so that a hold placed during the search counts. */
  private async sort(projectId: string, withdrawn: Provenance[], now: Date) {
    const notices = await this.log.inForce(projectId);
    const isGone = (artifact: Provenance) => standingOf(artifact, notices, now) === 'deleted';
    return { gone: withdrawn.filter(isGone), kept: withdrawn.filter((it) => !isGone(it)) };
  }

  private async withdrawn(projectId: string): Promise<Provenance[]> {
    const rows = await this.db.rows<{ provenance: Provenance }>(sql`
      SELECT provenance FROM vault_receipts WHERE project_id = ${projectId} AND state = 'withdrawn'`);
    return rows.map(({ provenance }) => provenance);
  }

  /** What the search of the vault may have been too early for. */
  private async inFlight(projectId: string, since: Date): Promise<Provenance[]> {
    const rows = await this.db.rows<{ provenance: Provenance }>(sql`
      SELECT provenance FROM vault_receipts
      WHERE project_id = ${projectId}
        AND (state = 'staged' OR (state = 'archived' AND verified_at >= ${since}))`);
    return rows.map(({ provenance }) => provenance);
  }
}

function hashesIn(artifacts: Provenance[]): Set<string> {
  return new Set(artifacts.flatMap(({ members }) => members.map(({ sha256 }) => sha256)));
}
