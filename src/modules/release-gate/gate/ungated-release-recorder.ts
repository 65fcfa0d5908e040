import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Database, type Transaction } from '../../../common/database/index.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { ReleaseRepository, ReleaseSwitch, ReleaseUpgrade } from '../../policy/index.js';
import { Decision } from '../entities/decision.entity.js';
import { DecisionStore, newDecision } from './decision-store.js';
import { skipRest } from './stages.js';

/**
 * Records decisions for the releases that skip the gate: the first one, and any that an upgrade
 * makes. Every task can then be traced to a decision.
 */
@Injectable()
export class UngatedReleaseRecorder implements OnModuleInit {
  private readonly logger = new Logger(UngatedReleaseRecorder.name);

  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly upgrades: ReleaseUpgrade,
    private readonly pointers: ReleaseSwitch,
    private readonly decisions: DecisionStore,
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

  /** Activates an upgrade's release, unless a candidate is being compared with the active one. */
  private async upgrade(): Promise<void> {
    const upgrade = await this.upgrades.due();
    if (!upgrade) return;
    const baselineReleaseId = upgrade.from.releaseId;
    await this.decisions.underLock(async (tx, now) => {
      const { activeReleaseId } = await this.releases.pointers(tx);
      if (activeReleaseId !== baselineReleaseId || (await this.decisions.findOpen(tx))) return;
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
