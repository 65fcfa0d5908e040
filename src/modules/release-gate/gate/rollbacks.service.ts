import { Injectable } from '@nestjs/common';
import type { Transaction } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import { ReleaseCatalogue, Releases, ReleaseSwitch, type ReleaseView } from '../../policy/index.js';
import type { RollbackInput } from '../api/decision.inputs.js';
import type { Candidacy } from '../entities/decision.entity.js';
import { Decisions, newDecision } from './decisions.js';
import { BASELINE_REPLACED } from './gate.js';
import { failed, withOutcome } from './stages.js';

/** Needs only Postgres: no worker, no evaluation and no error budget can hold a rollback up. */
@Injectable()
export class Rollbacks {
  constructor(
    private readonly releases: Releases,
    private readonly pointers: ReleaseSwitch,
    private readonly decisions: Decisions,
    private readonly catalogue: ReleaseCatalogue,
  ) {}

  /** Rolling back again changes nothing. */
  async rollBack(caller: Principal, releaseId: string, input: RollbackInput): Promise<ReleaseView> {
    const release = await this.releases.load(releaseId);
    const { subject: actor } = caller;
    await this.decisions.underLock(async (tx, now) => {
      if (await this.releases.isWithdrawn(tx, releaseId)) return;
      const open = await this.decisions.open(tx);
      const decision = open?.releaseId === releaseId ? open : newDecision(release, [], actor, now);
      await this.pointers.rollBack(tx, releaseId, { actor, decisionId: decision.id });

      const detail = `Rolled back by ${actor}${input.reason ? `: ${input.reason}` : '.'}`;
      const outcome = failed([{ code: 'OPERATOR_ROLLBACK', detail }]);
      decision.stages = withOutcome(decision.stages, 'promotion', outcome);
      await this.decisions.close(tx, decision, { status: 'rolled_back', actor, now });
      if (open?.baselineReleaseId === releaseId) await this.refuse(tx, open, actor, now);
    });
    return this.catalogue.get(releaseId);
  }

  /** The candidate has lost what it was being compared with. */
  private refuse(tx: Transaction, candidacy: Candidacy, actor: string, now: Date): Promise<void> {
    const stages = withOutcome(candidacy.stages, 'promotion', failed([BASELINE_REPLACED]));
    return this.decisions.close(tx, { ...candidacy, stages }, { status: 'refused', actor, now });
  }
}
