import { Injectable } from '@nestjs/common';
import { type Sql, sql, type Transaction } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { RevocationLog } from '../../audit/index.js';
import type { PolicyBundle } from '../bundle/policy-bundle.js';
import { ReleaseAnnouncer, type ReleaseChange } from './release-changed.js';
import { ReleaseWriter } from './release-writer.js';
import { NO_MODELS, type StoredModels } from './release.js';
import { ReleaseRepository } from './release.repository.js';

/** Who made a change and under which decision, for the audit log. */
interface Cause {
  actor: string;
  decisionId: string;
}

/**
 * What the vault keeps of a rollback. It includes the release that took over, which a restored
 * backup may lack.
 */
export interface Rollback {
  successor: { releaseId: string; bundle: PolicyBundle; models: StoredModels };
}

const NO_CANARY = sql`canary_release_id = NULL, canary_percent = 0`;

/** The one writer of the active and canary pointers. Call `lock` first. */
@Injectable()
export class ReleaseSwitch {
  constructor(
    private readonly releases: ReleaseRepository,
    private readonly announcer: ReleaseAnnouncer,
    private readonly writer: ReleaseWriter,
    private readonly revocations: RevocationLog,
  ) {}

  /** Locks the pointers until `tx` ends. Returns the database's time once the lock is held. */
  async lock(tx: Transaction): Promise<Date> {
    const { now } = await tx.one<{ now: Date }>(sql`
      WITH locked AS (SELECT FROM release_pointers FOR UPDATE) SELECT clock_timestamp() AS now FROM locked`);
    return now;
  }

  /** Ends any canary, since it was being compared with the release that is now replaced. */
  async activate(tx: Transaction, releaseId: string, cause: Cause): Promise<void> {
    await tx.run(sql`UPDATE releases SET activated_at = clock_timestamp() WHERE id = ${releaseId}`);
    const changes = sql`active_release_id = ${releaseId}, ${NO_CANARY}`;
    await this.updatePointers(tx, changes, { releaseId, change: 'activated' }, cause);
  }

  setCanary(tx: Transaction, releaseId: string, percent: number, cause: Cause): Promise<void> {
    const changes = sql`canary_release_id = ${releaseId}, canary_percent = ${percent}`;
    return this.updatePointers(tx, changes, { releaseId, change: 'canary_set' }, cause);
  }

  /** Tasks that are pinned to the canary finish on it. To stop those too, roll it back. */
  clearCanary(tx: Transaction, releaseId: string, cause: Cause): Promise<void> {
    return this.updatePointers(tx, NO_CANARY, { releaseId, change: 'canary_cleared' }, cause);
  }

  /** Withdraws a release for good. If it is active, the one that was active before it returns. */
  async rollBack(tx: Transaction, releaseId: string, cause: Cause): Promise<void> {
    await tx.run(sql`UPDATE releases SET withdrawn_at = now() WHERE id = ${releaseId}`);
    const { activeReleaseId, canaryReleaseId } = await this.releases.pointers(tx);
    if (releaseId === activeReleaseId)
      await this.activate(tx, await this.lastGoodRelease(tx), cause);
    if (releaseId === canaryReleaseId) await tx.run(sql`UPDATE release_pointers SET ${NO_CANARY}`);
    await this.announce(tx, { releaseId, change: 'withdrawn' }, cause);
    const successor = await tx.one<Rollback['successor']>(sql`
      SELECT r.id AS release_id, b.content AS bundle, r.models
      FROM release_pointers p JOIN releases r ON r.id = p.active_release_id
      JOIN policy_bundles b ON b.id = r.policy_bundle_id`);
    const rollback = { kind: 'release', projectId: null, resource: releaseId, actor: cause.actor };
    await this.revocations.record(tx, { ...rollback, details: { successor } });
  }

  /**
   * Makes the successor the release that the next rollback returns to, and creates it if this
   * database lacks it.
   */
  async fallBackOn(tx: Transaction, { successor }: Rollback, actor: string): Promise<void> {
    const content = { bundle: successor.bundle, models: { ...NO_MODELS, ...successor.models } };
    const known = await tx.maybe<{ usable: boolean }>(
      sql`SELECT withdrawn_at IS NULL AS usable FROM releases WHERE id = ${successor.releaseId}`,
    );
    const id = known?.usable
      ? successor.releaseId
      : await this.writer.create(tx, actor, content, known ? undefined : successor.releaseId);
    await tx.run(sql`UPDATE releases SET activated_at = clock_timestamp() WHERE id = ${id}`);
  }

  private async lastGoodRelease(tx: Transaction): Promise<string> {
    const earlier = await tx.maybe<{ id: string }>(sql`
      SELECT id FROM releases WHERE activated_at IS NOT NULL AND withdrawn_at IS NULL
      ORDER BY activated_at DESC LIMIT 1`);
    if (earlier) return earlier.id;
    throw Problem.conflict(
      'NO_EARLIER_RELEASE',
      'Nothing was active before. Promote a new release.',
    );
  }

  private async updatePointers(tx: Transaction, changes: Sql, change: ReleaseChange, cause: Cause) {
    await tx.run(sql`UPDATE release_pointers SET ${changes}`);
    await this.announce(tx, change, cause);
  }

  private async announce(tx: Transaction, change: ReleaseChange, { actor, decisionId }: Cause) {
    const details = { ...(await this.releases.pointers(tx)), decisionId };
    await this.announcer.announce(tx, actor, change, details);
  }
}
