import { Injectable } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { DAY } from '../../../common/durations.js';
import { batchesOf } from '../format/catalogue.js';
import { type Holds, type Lock, lockFor, LockPlan } from '../format/lock-plan.js';
import type { Manifest } from '../format/manifest.js';
import type { Notice } from '../format/notices.js';
import type { ProjectVault } from '../format/project-vault.js';
import { standingOf } from '../format/standing.js';
import { VaultConnection } from '../vault-connection.js';
import { noticesInForce } from './notice-log.js';
import { schedulePurges } from './purge-requests.js';

/** Mirrors retention and legal holds as Object Lock, where the storage has it. */
@Injectable()
export class LockMirror {
  constructor(
    private readonly db: Database,
    private readonly connection: VaultConnection,
  ) {}

  /**
   * Schedules the daily purge, which also sets locks, for every project. Reports may be older than
   * the bucket's Object Lock, or have been copied from elsewhere.
   */
  async scheduleEveryProject(): Promise<void> {
    const vault = await this.connection.open();
    if (!(await vault.store.locks())) return;
    const projectIds = (await vault.projects()).map(({ projectId }) => projectId);
    await this.db.statement((tx) => schedulePurges(tx, projectIds));
  }

  /**
   * Locks a batch that has just been committed. A later hold is mirrored by the purge that it
   * requests.
   */
  async lockBatch(project: ProjectVault, batch: string, manifests: Manifest[]): Promise<void> {
    const vault = await this.connection.open();
    const locks = await vault.store.locks();
    if (!locks) return;
    const { holds: inForce } = await noticesInForce(this.db, project.projectId);
    const plan = new LockPlan();
    for (const manifest of manifests) {
      const lock = lockFor(manifest, { inForce, released: [] }, new Date());
      plan.add(project.pathsOf(manifest, batch, [batch]), lock);
    }
    if (plan.until > 0) {
      const lock = sharedLock(plan, { inForce, released: [] });
      plan.add([project.keyReference, ...(await vault.rootPaths())], lock);
    }
    await plan.apply(locks);
  }

  /** Brings a whole project's locks up to date, then deletes the packs that a lock had kept. */
  async mirror(project: ProjectVault, now: Date): Promise<void> {
    const vault = await this.connection.open();
    const locks = await vault.store.locks();
    const hidden = await project.blobs.hiddenPacks();
    if (!locks && hidden.size === 0) return;
    const notices = await noticesInForce(this.db, project.projectId);
    const holds = {
      inForce: notices.holds,
      released: await this.recentlyReleased(project.projectId),
    };
    const packs = await project.blobs.packs();
    const [plan, unlockPlan, obsoletePacks] = [new LockPlan(), new LockPlan(), [] as string[]];

    for await (const { batch, manifests } of batchesOf(project)) {
      const deletable = manifests.filter(
        (manifest) => standingOf(manifest, notices, now) === 'deleted',
      );
      // A hidden pack is obsolete only if a purge replaced it. One that someone else has hidden may
      // be the only copy of its reports.
      const isObsolete =
        deletable.length > 0 && (packs.has(batch) || deletable.length === manifests.length);
      const former = isObsolete ? (hidden.get(batch) ?? []) : [];
      obsoletePacks.push(...former);
      for (const manifest of manifests) {
        const lock = lockFor(manifest, holds, now);
        plan.add(project.pathsOf(manifest, batch, packs.get(batch) ?? []), lock);
        const lifted = { until: 0, isHeld: false, wasHeld: lock.isHeld || lock.wasHeld };
        unlockPlan.add(
          former.map((name) => project.blobs.packPath(name)),
          lifted,
        );
      }
    }
    if (locks) {
      const lock = sharedLock(plan, holds);
      plan.add(await project.keyAndNoticePaths(), lock);
      plan.add(await vault.rootPaths(), { ...lock, isHeld: await this.isAnythingHeld() });
      await plan.apply(locks);
      await unlockPlan.apply(locks);
      await vault.removeRetiredKeys();
    }
    await project.blobs.removePacks(obsoletePacks);
    await this.db.statement((tx) =>
      tx.run(
        sql`UPDATE vault_purges SET mirrored_at = ${now} WHERE project_id = ${project.projectId}`,
      ),
    );
  }

  /**
   * Returns the holds whose release is still mirrored. That lasts two days, since a slower process
   * may have set the lock again.
   */
  private recentlyReleased(projectId: string): Promise<Notice[]> {
    return this.db.rows(sql`
      SELECT task_id, scope, document_id FROM vault_notices JOIN vault_purges USING (project_id)
      WHERE project_id = ${projectId} AND kind = 'releases'
        AND coalesce(written_at > mirrored_at - interval '2 days', true)`);
  }

  private async isAnythingHeld(): Promise<boolean> {
    const { held } = await this.db.one<{ held: boolean }>(sql`
      SELECT EXISTS (
        SELECT id FROM vault_notices WHERE kind = 'holds'
        EXCEPT SELECT id FROM vault_notices WHERE kind = 'releases') AS held`);
    return held;
  }
}

/**
 * Returns the lock for keys and notices, which every report needs. It is rounded up to whole days,
 * so that most batches need not extend it.
 */
function sharedLock({ until }: LockPlan, { inForce, released }: Holds): Lock {
  return {
    until: Math.ceil(until / DAY) * DAY,
    isHeld: inForce.length > 0,
    wasHeld: released.length > 0,
  };
}
