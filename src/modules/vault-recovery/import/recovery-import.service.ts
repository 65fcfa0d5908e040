import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Database, type Queryable, sql } from '../../../common/database/index.js';
import {
  batchesOf,
  MemberReader,
  noticesInForce,
  type ProjectVault,
  sourcesOf,
  VaultConnection,
  withdraws,
} from '../../vault/index.js';
import type { ImportPosition, Recovery } from '../entities/recovery.entity.js';
import { addToQuarantine, type ImportedArtifact, previewOf } from './quarantine.js';
import { RecoveriesService } from './recoveries.service.js';

/** A step ends after the batch in which it has read this many artifacts. */
const STEP_SIZE = 500;

interface Step {
  artifacts: ImportedArtifact[];
  damagedObjects: Set<string>;
  /** Null once the vault has been read to its end. */
  position: ImportPosition | null;
}

/** Verifies the vault's artifacts and copies them to quarantine, a bounded step at a time. */
@Injectable()
export class RecoveryImportService {
  constructor(
    private readonly db: Database,
    private readonly recoveries: RecoveriesService,
    private readonly vault: VaultConnection,
  ) {}

  /**
   * Imports the next batches. A step may be interrupted or repeated, and does nothing once the
   * import has ended.
   */
  async step(recoveryId: string): Promise<Recovery> {
    const recovery = await this.recoveries.get(recoveryId);
    if (recovery.status !== 'importing') return recovery;
    const from = await positionOf(this.db, recoveryId);
    const { artifacts, damagedObjects, position } = await this.read({
      ...recovery,
      position: from,
    });
    // Check the vault's identity again: a mount that went away would look like damage, or like the
    // end of the vault.
    await this.vault.openVerified();
    await this.db.transaction(async (tx) => {
      const current = await this.recoveries.lock(tx, recoveryId);
      const isNext = isDeepStrictEqual(await positionOf(tx, recoveryId), from);
      if (current.status !== 'importing' || !isNext) return;
      await addToQuarantine(tx, recovery, artifacts);
      const preview = position ? null : await previewOf(tx, recovery);
      await tx.run(sql`
        UPDATE recoveries
        SET status = ${preview ? 'quarantined' : 'importing'}, position = ${position},
          preview = ${preview},
          damaged_objects = ${[...new Set([...current.damagedObjects, ...damagedObjects])]}
        WHERE id = ${recoveryId}`);
    });
    return this.recoveries.get(recoveryId);
  }

  private async read(recovery: Recovery): Promise<Step> {
    const step: Step = { artifacts: [], damagedObjects: new Set(), position: null };
    for (const project of await this.remainingProjects(recovery)) {
      await this.readProject(recovery, project, step);
      if (step.position) break;
    }
    return step;
  }

  private async remainingProjects({
    projectId: onlyProjectId,
    position,
  }: Recovery): Promise<ProjectVault[]> {
    return (await (await this.vault.openVerified()).projects())
      .filter(({ projectId }) => projectId === (onlyProjectId ?? projectId))
      .filter(({ projectId }) => !position || projectId >= position.projectId)
      .sort((a, b) => (a.projectId < b.projectId ? -1 : 1));
  }

  private async readProject(recovery: Recovery, project: ProjectVault, step: Step): Promise<void> {
    const { projectId } = project;
    const { position, taskId } = recovery;
    const { tombstones } = await noticesInForce(this.db, projectId);
    const members = new MemberReader(project);
    const sources = new Set<string>();
    let artifactsRead = step.artifacts.length;
    const isUnread = (batch: string) => position?.projectId !== projectId || batch < position.batch;
    for await (const { batch, manifests, damage } of batchesOf(project, isUnread)) {
      if (damage) step.damagedObjects.add(damage.path);
      for (const manifest of manifests.filter(
        (candidate) => !taskId || candidate.resource.id === taskId,
      )) {
        if (tombstones.some((tombstone) => withdraws(tombstone, manifest))) {
          step.artifacts.push({ manifest, report: 'withdrawn' });
          continue;
        }
        const report = await members.verify(batch, manifest);
        const isIntact = Buffer.isBuffer(report);
        step.artifacts.push({ manifest, report: isIntact ? report : 'damaged' });
        if (isIntact) for (const { sha256 } of sourcesOf(manifest)) sources.add(sha256);
      }
      artifactsRead += manifests.length;
      if (artifactsRead < STEP_SIZE) continue;
      step.position = { projectId, batch };
      break;
    }
    await this.copySources(recovery, project, [...sources]);
  }

  /** Copies sources to quarantine one at a time, since a document may be large. */
  private async copySources({ recoveryId }: Recovery, project: ProjectVault, hashes: string[]) {
    const { projectId } = project;
    const absent = await this.db.rows<{ hash: string }>(sql`
      SELECT hash FROM unnest(${hashes}::text[]) AS hash WHERE NOT EXISTS (
        SELECT FROM recovery_sources
        WHERE (recovery_id, project_id, sha256) = (${recoveryId}, ${projectId}, hash))`);
    for (const { hash } of absent) {
      const text = await project.blobs.readSource(hash);
      await this.db.statement((tx) =>
        tx.run(sql`
          INSERT INTO recovery_sources (recovery_id, project_id, sha256, text)
          SELECT id, ${projectId}, ${hash}, ${text} FROM recoveries
          WHERE id = ${recoveryId} AND status = 'importing' FOR SHARE
          ON CONFLICT DO NOTHING`),
      );
    }
  }
}

async function positionOf(db: Queryable, recoveryId: string): Promise<ImportPosition | null> {
  const { position } = await db.one<Pick<Recovery, 'position'>>(
    sql`SELECT position FROM recoveries WHERE id = ${recoveryId}`,
  );
  return position;
}
