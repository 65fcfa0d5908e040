import { Injectable } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { LRUCache } from 'lru-cache';
import { Database, type Queryable, type Sql, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { PolicyBundle } from '../bundle/policy-bundle.js';
import { toolsOf } from '../gate/tool-registry.js';
import { canaryBucket } from './canary-bucket.js';
import { NO_MODELS, type Release, type ReleasePin } from './release.js';

export interface ReleasePointers {
  activeReleaseId: string;
  canaryReleaseId: string | null;
  canaryPercent: number;
}

const POINTERS = sql`SELECT active_release_id, canary_release_id, canary_percent FROM release_pointers`;

/**
 * A subquery of one row, `(release_id, policy_bundle_id)`: the pinned release, or the active one
 * if that was rolled back. Use it in a lateral join.
 */
export function releaseInForce(pinnedReleaseId: Sql | string): Sql {
  return sql`(
    SELECT in_force.id AS release_id, in_force.policy_bundle_id
    FROM releases pinned
    JOIN releases in_force ON in_force.id = CASE
      WHEN pinned.withdrawn_at IS NULL THEN pinned.id
      ELSE (SELECT active_release_id FROM release_pointers) END
    WHERE pinned.id = ${pinnedReleaseId})`;
}

/** An SQL condition that holds if the release exists. */
export function isRelease(releaseId: Sql): Sql {
  return sql`${releaseId} IN (SELECT id FROM releases)`;
}

/**
 * Reads releases and the pointers to the active and canary ones. Releases are immutable, and so are
 * cached.
 */
@Injectable()
export class ReleaseRepository {
  private readonly cache = new LRUCache<string, Release>({ max: 100 });

  constructor(private readonly db: Database) {}

  /** Inside a transaction, pass the transaction as `db`. */
  async load(releaseId: string, db: Queryable = this.db): Promise<Release> {
    const cached = this.cache.get(releaseId);
    if (cached) return cached;
    const stored = await db.maybe<Release>(sql`
      SELECT r.id AS release_id, r.policy_bundle_id, r.models, b.content AS bundle
      FROM releases r JOIN policy_bundles b ON b.id = r.policy_bundle_id
      WHERE r.id = ${releaseId}`);
    if (!stored) throw Problem.notFound('RELEASE_NOT_FOUND', 'No release has this id.');
    // A field that is newer than the stored bundle takes its default.
    const release = {
      ...stored,
      bundle: plainToInstance(PolicyBundle, stored.bundle),
      models: { ...NO_MODELS, ...stored.models },
    };
    this.cache.set(releaseId, release);
    return release;
  }

  /**
   * Returns a bundle exactly as stored, so that it hashes to its id. `load` fills in newer fields,
   * which changes the hash.
   */
  async bundleAsStored(policyBundleId: string): Promise<PolicyBundle> {
    const { content } = await this.db.one<{ content: PolicyBundle }>(
      sql`SELECT content FROM policy_bundles WHERE id = ${policyBundleId}`,
    );
    return content;
  }

  first(db: Queryable): Promise<{ id: string; createdAt: Date }> {
    return db.one(sql`SELECT id, created_at FROM releases ORDER BY created_at LIMIT 1`);
  }

  /** The newest release, unless it has been activated or withdrawn. */
  async candidate(): Promise<Release | undefined> {
    const newest = await this.db.maybe<{ id: string }>(sql`
      SELECT id FROM (SELECT * FROM releases ORDER BY created_at DESC LIMIT 1) newest
      WHERE activated_at IS NULL AND withdrawn_at IS NULL`);
    return newest && this.load(newest.id);
  }

  async exists(db: Queryable, releaseId: string): Promise<boolean> {
    return (await db.maybe(sql`SELECT FROM releases WHERE id = ${releaseId}`)) !== undefined;
  }

  /**
   * Chooses the release for a new task: the canary for its share of tasks, and otherwise the active
   * one. A hash of the task's id decides, so the share is stable and a retry stays on its side.
   */
  async pinFor(taskId: string): Promise<ReleasePin> {
    const { activeReleaseId, canaryReleaseId, canaryPercent } =
      await this.db.shared.one<ReleasePointers>(POINTERS);
    const isCanary = canaryReleaseId !== null && canaryBucket(taskId) < canaryPercent;
    const { releaseId, policyBundleId } = await this.load(
      isCanary ? canaryReleaseId : activeReleaseId,
    );
    return { releaseId, policyBundleId };
  }

  pointers(db: Queryable = this.db): Promise<ReleasePointers> {
    return db.one(POINTERS);
  }

  async active(db: Queryable = this.db): Promise<Release> {
    return this.load((await this.pointers(db)).activeReleaseId, db);
  }

  /** The active release, then the canary if there is one. */
  async serving(): Promise<Release[]> {
    const { activeReleaseId, canaryReleaseId } = await this.pointers();
    const ids = canaryReleaseId ? [activeReleaseId, canaryReleaseId] : [activeReleaseId];
    return Promise.all(ids.map((id) => this.load(id)));
  }

  /** Returns the name of every tool that any release has had. */
  async toolNames(db: Queryable): Promise<string[]> {
    const registered = await db.rows<{ name: string }>(sql`
      SELECT DISTINCT json_array_elements(content->'tools')->>'name' AS name FROM policy_bundles`);
    return [...toolsOf(new PolicyBundle()), ...registered].map(({ name }) => name);
  }

  /** Holds off a rollback until `tx` ends, so that none slips in between this check and a write. */
  async isWithdrawn(tx: Queryable, releaseId: string): Promise<boolean> {
    const { withdrawn } = await tx.one<{ withdrawn: boolean }>(sql`
      SELECT withdrawn_at IS NOT NULL AS withdrawn FROM releases WHERE id = ${releaseId} FOR SHARE`);
    return withdrawn;
  }
}
