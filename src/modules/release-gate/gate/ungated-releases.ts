import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Database, type Transaction } from '../../../common/database/index.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { ReleaseRepository, ReleaseSwitch, ReleaseUpgrade } from '../../policy/index.js';
import { Decision } from '../entities/decision.entity.js';
import { Decisions, newDecision } from './decisions.js';
import { skipRest } from './stages.js';

/**
 * The first release passes no gate, and neither does one that an upgrade makes. That is recorded
 * too, so every task leads to a decision.
 */
@Injectable()
export class UngatedReleases implements OnModuleInit {
  private readonly logger = new Logger(UngatedReleases.name);

  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly upgrades: ReleaseUpgrade,
    private readonly pointers: ReleaseSwitch,
    private readonly decisions: Decisions,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.recordFirst();
    await this.upgrade();
  }

  private async recordFirst(): Promise<void> {
    if (await this.db.orm.exists(Decision)) return;
    await this.decisions.underLock(async (tx) => {
      if (await tx.orm.exists(Decision)) return;
      const { id, createdAt } = await this.releases.first(tx);
      const decision = newDecision(await this.releases.load(id, tx), [], SYSTEM_ACTOR, createdAt);
      await this.record(tx, decision, 'The first release is made from the settings.');
    });
  }

  /** A release at the gate is being compared with the active one, which must then stay. */
  private async upgrade(): Promise<void> {
    const upgrade = await this.upgrades.due();
    if (!upgrade) return;
    const baselineReleaseId = upgrade.from.releaseId;
    await this.decisions.underLock(async (tx, now) => {
      const { activeReleaseId } = await this.releases.pointers(tx);
      if (activeReleaseId !== baselineReleaseId || (await this.decisions.open(tx))) return;
      const release = await this.upgrades.create(tx, upgrade);
      const decision = { ...newDecision(release, [], SYSTEM_ACTOR, now), baselineReleaseId };
      await this.record(tx, decision, upgrade.reason);
      const cause = { actor: SYSTEM_ACTOR, decisionId: decision.id };
      await this.pointers.activate(tx, release.releaseId, cause);
      this.logger.log(`${upgrade.reason} The active release is now ${release.releaseId}.`);
    });
  }

  private record(tx: Transaction, decision: Decision, reason: string): Promise<void> {
    return this.decisions.save(tx, {
      ...decision,
      status: 'promoted',
      stages: skipRest(decision.stages, reason),
      servingSince: decision.createdAt,
      decidedAt: decision.createdAt,
    });
  }
}
