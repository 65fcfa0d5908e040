import type { Transaction } from '../../../common/database/index.js';
import { type RevocationHandler, type Revocation, RevocationReplayer } from '../../audit/index.js';
import type { Principal } from '../../auth/index.js';
import {
  type Release,
  ReleaseCatalogue,
  ReleaseRepository,
  ReleaseSwitch,
  type ReleaseView,
  type Rollback,
} from '../../policy/index.js';
import type { RollbackInput } from '../api/decision.inputs.js';
import type { CandidateDecision } from '../entities/decision.entity.js';
import { DecisionStore, newDecision } from './decision-store.js';
import { BASELINE_REPLACED } from './release-gate.js';
import { failed, skipRest, withOutcome } from './stages.js';

/**
 * Rolls releases back. It needs only Postgres, so no worker, evaluation or error budget can delay a
 * rollback.
 */
@RevocationReplayer()
export class RollbacksService implements RevocationHandler<Rollback> {
  readonly kind = 'release';

  constructor(
    private readonly releases: ReleaseRepository,
    private readonly pointers: ReleaseSwitch,
    private readonly decisions: DecisionStore,
    private readonly catalogue: ReleaseCatalogue,
  ) {}

  /** Rolling back again changes nothing. */
  async rollBack(caller: Principal, releaseId: string, input: RollbackInput): Promise<ReleaseView> {
    const release = await this.releases.load(releaseId);
    const { subject: actor } = caller;
    const detail = `Rolled back by ${actor}${input.reason ? `: ${input.reason}` : '.'}`;
    await this.decisions.underLock((tx, now) => this.withdraw(tx, release, { actor, detail, now }));
    return this.catalogue.get(releaseId);
  }

  /** Repeats a rollback that a restored backup has missed. */
  async replay(tx: Transaction, { resource, details, actor }: Revocation<Rollback>): Promise<void> {
    if (!(await this.releases.exists(tx, resource))) return;
    const now = await this.pointers.lock(tx);
    const { activeReleaseId } = await this.releases.pointers(tx);
    if (resource === activeReleaseId) await this.pointers.fallBackOn(tx, details, actor);
    const detail = `Rolled back by ${actor}, after the backup that this database came from.`;
    await this.withdraw(tx, await this.releases.load(resource, tx), { actor, detail, now });
  }

  private async withdraw(
    tx: Transaction,
    release: Release,
    { actor, detail, now }: { actor: string; detail: string; now: Date },
  ): Promise<void> {
    const { releaseId } = release;
    if (await this.releases.isWithdrawn(tx, releaseId)) return;
    const open = await this.decisions.findOpen(tx);
    const decision = open?.releaseId === releaseId ? open : newDecision(release, [], actor, now);
    await this.pointers.rollBack(tx, releaseId, { actor, decisionId: decision.id });

    const outcome = failed([{ code: 'OPERATOR_ROLLBACK', detail }]);
    decision.stages = withOutcome(decision.stages, 'promotion', outcome);
    if (decision !== open) decision.stages = skipRest(decision.stages, 'No part of a rollback.');
    await this.decisions.close(tx, decision, { status: 'rolled_back', actor, now });
    if (open?.baselineReleaseId === releaseId) await this.refuse(tx, open, actor, now);
  }

  /** Refuses an open decision whose baseline has been rolled back. */
  private refuse(
    tx: Transaction,
    decision: CandidateDecision,
    actor: string,
    now: Date,
  ): Promise<void> {
    const stages = withOutcome(decision.stages, 'promotion', failed([BASELINE_REPLACED]));
    return this.decisions.close(tx, { ...decision, stages }, { status: 'refused', actor, now });
  }
}
