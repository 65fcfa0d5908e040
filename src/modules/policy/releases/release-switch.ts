import { Injectable } from '@nestjs/common';
import { sql, type Transaction } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { ReleaseAnnouncer, type ReleaseChange } from './release-changed.js';
import { type ReleasePointers, Releases } from './releases.js';

export interface SwitchRequest {
  actor: string;
  /** Added to the audit entry. */
  details?: object;
}

const NO_CANARY = { canaryReleaseId: null, canaryPercent: 0 };

/** The one writer of the active and canary pointers. Each change resolves to their new values. */
@Injectable()
export class ReleaseSwitch {
  constructor(
    private readonly releases: Releases,
    private readonly announcer: ReleaseAnnouncer,
  ) {}

  /** Ends any canary, since it was being compared with the release that is now replaced. */
  async activate(
    tx: Transaction,
    releaseId: string,
    request: SwitchRequest,
  ): Promise<ReleasePointers> {
    const before = await this.lock(tx);
    if (before.activeReleaseId === releaseId) return before;
    await this.assertUsable(tx, releaseId);
    await tx.run(sql`UPDATE releases SET activated_at = clock_timestamp() WHERE id = ${releaseId}`);
    const after = { activeReleaseId: releaseId, ...NO_CANARY };
    return this.move(tx, after, { releaseId, change: 'activated' }, request);
  }

  async setCanary(
    tx: Transaction,
    { releaseId, percent }: { releaseId: string; percent: number },
    request: SwitchRequest,
  ): Promise<ReleasePointers> {
    const before = await this.lock(tx);
    if (before.activeReleaseId === releaseId) {
      throw Problem.conflict('RELEASE_ALREADY_ACTIVE', 'Choose another release as the canary.');
    }
    await this.assertUsable(tx, releaseId);
    const after = { ...before, canaryReleaseId: releaseId, canaryPercent: percent };
    return this.move(tx, after, { releaseId, change: 'canary_set' }, request);
  }

  /** Tasks that are pinned to the canary finish on it. To stop those too, roll it back. */
  async clearCanary(tx: Transaction, request: SwitchRequest): Promise<ReleasePointers> {
    const before = await this.lock(tx);
    const releaseId = before.canaryReleaseId;
    if (releaseId === null) return before;
    const after = { ...before, ...NO_CANARY };
    return this.move(tx, after, { releaseId, change: 'canary_cleared' }, request);
  }

  /** Withdraws a release for good. If it is active, the one that was active before it returns. */
  async rollBack(
    tx: Transaction,
    releaseId: string,
    request: SwitchRequest,
  ): Promise<ReleasePointers> {
    let pointers = await this.lock(tx);
    await this.assertUsable(tx, releaseId);
    await tx.run(sql`UPDATE releases SET withdrawn_at = now() WHERE id = ${releaseId}`);
    if (pointers.activeReleaseId === releaseId) {
      pointers = await this.activate(tx, await this.lastGoodRelease(tx), request);
    }
    if (pointers.canaryReleaseId === releaseId) pointers = { ...pointers, ...NO_CANARY };
    return this.move(tx, pointers, { releaseId, change: 'withdrawn' }, request);
  }

  private async lock(tx: Transaction): Promise<ReleasePointers> {
    await tx.run(sql`SELECT FROM release_pointers FOR UPDATE`);
    return this.releases.pointers(tx);
  }

  private async assertUsable(tx: Transaction, releaseId: string): Promise<void> {
    await this.releases.load(releaseId, tx);
    if (await this.releases.isWithdrawn(tx, releaseId)) {
      throw Problem.conflict('RELEASE_WITHDRAWN', 'This release was rolled back. Make a new one.');
    }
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

  private async move(
    tx: Transaction,
    to: ReleasePointers,
    news: ReleaseChange,
    { actor, details }: SwitchRequest,
  ): Promise<ReleasePointers> {
    await tx.run(sql`
      UPDATE release_pointers SET active_release_id = ${to.activeReleaseId},
        canary_release_id = ${to.canaryReleaseId}, canary_percent = ${to.canaryPercent}`);
    await this.announcer.announce(tx, actor, news, { ...to, ...details });
    return to;
  }
}
