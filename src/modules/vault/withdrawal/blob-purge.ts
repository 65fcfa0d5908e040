import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { faultPoint } from '../../../common/fault-points.js';
import { defineTopic, Outbox } from '../../outbox/index.js';
import { type Provenance, sourcesOf } from '../format/manifest.js';
import type { ProjectVault } from '../format/project-vault.js';
import { markLost } from '../publication/mark-lost.js';
import { VaultConnection } from '../vault-connection.js';
import { LockMirror } from './lock-mirror.js';
import { NoticeSync } from './notice-sync.js';
import { surveyOf } from './purge-survey.js';
import { type Withdrawn, WithdrawnReports } from './withdrawn-reports.js';

/**
 * Tells modules that keep copies of reports to delete those that `WithdrawnReports` lists as
 * deletable.
 */
export const PURGE_DUE = defineTopic<{ projectId: string }>('vault.purge-due');

interface DuePurge {
  projectId: string;
  request: string;
  now: Date;
}

/** Deletes the blobs of withdrawn reports, once no hold, retention or other artifact needs them. */
@Injectable()
export class BlobPurge {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
    private readonly withdrawn: WithdrawnReports,
    private readonly notices: NoticeSync,
    private readonly outbox: Outbox,
    private readonly locks: LockMirror,
  ) {}

  /**
   * Purges each project that is due, and resolves to the number of blobs deleted. A project is due
   * again a day later, since retentions expire.
   */
  async purgeDue(): Promise<number> {
    const due = await this.db.rows<DuePurge>(
      sql`SELECT project_id, request, now() FROM vault_purges WHERE due_at <= now()`,
    );
    // Staged text is deleted even while the vault is unreachable. Blobs wait until their tombstones
    // are in the vault.
    for (const { projectId, now } of due) {
      await this.purgeStaging(projectId, now);
      await this.db.statement((tx) => this.outbox.send(tx, PURGE_DUE, { projectId }));
    }
    await this.notices.push();
    let deleted = 0;
    for (const { projectId, request, now } of due) {
      const project = await (await this.connection.openVerified()).project(projectId);
      await this.locks.mirror(project, now);
      const count = await this.purgeBlobs(project, now);
      // A rewritten pack needs the locks of the old one, which can then be deleted.
      if (count > 0) await this.locks.mirror(project, now);
      deleted += count;
      // If another purge was requested meanwhile, stay due: this one may have repacked a report
      // that the other removed.
      await this.db.statement((tx) =>
        tx.run(sql`
          UPDATE vault_purges
          SET due_at = CASE WHEN request = ${request} THEN now() + interval '1 day' ELSE now() END
          WHERE project_id = ${projectId}`),
      );
    }
    return deleted;
  }

  private async purgeStaging(projectId: string, now: Date): Promise<void> {
    const withdrawn = await this.withdrawn.of(projectId);
    const sources = await this.unreferencedSources(projectId, withdrawn, now);
    const taskIds = withdrawn.deletable.map(({ resource }) => resource.id);
    await this.db.statement((tx) =>
      tx.run(sql`
        WITH sources AS (
          DELETE FROM vault_sources
          WHERE project_id = ${projectId} AND sha256 = ANY(${sources}) AND staged_text IS NOT NULL
        )
        UPDATE vault_receipts SET staged_report = NULL, purged_at = now()
        WHERE task_id = ANY(${taskIds}) AND purged_at IS NULL`),
    );
  }

  private async purgeBlobs(project: ProjectVault, now: Date): Promise<number> {
    const { projectId, blobs } = project;
    const survey = await surveyOf(project, now);
    // Receipts also cover reports that a killed publisher wrote without a manifest.
    const withdrawn = await this.withdrawn.of(projectId, [...survey.withdrawn.values()].flat());
    const deletable = new Set(withdrawn.deletable.map(reportHashOf));
    const packsOf = (batch: string) => survey.packs.get(batch) ?? [];
    await faultPoint('vault.before-purge');

    let deleted = 0;
    for (const batch of [...survey.withdrawn.keys(), ...survey.unlisted]) {
      const suspects = survey.withdrawn.get(batch)?.map(reportHashOf) ?? [...deletable];
      const toDelete = suspects.filter((hash) => deletable.has(hash));
      if (toDelete.length > 0)
        deleted += await blobs.removeReports(batch, packsOf(batch), toDelete);
    }
    await blobs.removePacks(survey.abandoned.flatMap(packsOf));

    const candidates = await this.unreferencedSources(projectId, withdrawn, now);
    const sources = candidates.filter((hash) => !survey.needed.has(hash));
    deleted += await blobs.removeSources(sources);
    await this.forgetSources(projectId, new Set(sources), now);
    return deleted;
  }

  private async unreferencedSources(
    projectId: string,
    { deletable, kept }: Withdrawn,
    since: Date,
  ) {
    const needed = sourcesIn([...kept, ...(await this.inFlight(projectId, since))]);
    return [...sourcesIn(deletable)].filter((hash) => !needed.has(hash));
  }

  /**
   * Forgets deleted sources. A report that was staged during the purge may need one, so it is
   * marked as lost.
   */
  private async forgetSources(projectId: string, sources: Set<string>, since: Date): Promise<void> {
    const taskIds = (await this.inFlight(projectId, since))
      .filter(({ members }) => members.some(({ sha256 }) => sources.has(sha256)))
      .map(({ resource }) => resource.id);
    await this.db.statement((tx) => markLost(tx, projectId, { taskIds, sources: [...sources] }));
  }

  /**
   * Returns the reports that were staged or archived too recently for the survey to have seen them.
   */
  private async inFlight(projectId: string, since: Date): Promise<Provenance[]> {
    const rows = await this.db.rows<{ provenance: Provenance }>(sql`
      SELECT provenance FROM vault_receipts
      WHERE project_id = ${projectId}
        AND (status = 'staged' OR (status = 'archived' AND verified_at >= ${since}))`);
    return rows.map(({ provenance }) => provenance);
  }
}

function reportHashOf({ members: [report] }: Provenance): string {
  return report.sha256;
}

function sourcesIn(artifacts: Provenance[]): Set<string> {
  return new Set(artifacts.flatMap((artifact) => sourcesOf(artifact).map(({ sha256 }) => sha256)));
}
