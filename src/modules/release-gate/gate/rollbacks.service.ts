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
import type { Candidacy } from '../entities/decision.entity.js';
import { Decisions, newDecision } from './decisions.js';
import { BASELINE_REPLACED } from './gate.js';
import { failed, skipRest, withOutcome } from './stages.js';

/** Needs only Postgres: no worker, no evaluation and no error budget can hold a rollback up. */
@RevocationReplayer()
export class Rollbacks implements RevocationHandler<Rollback> {
  readonly kind = 'release';

  constructor(
    private readonly releases: ReleaseRepository,
    private readonly pointers: ReleaseSwitch,
    private readonly decisions: Decisions,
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
    const open = await this.decisions.open(tx);
    const decision = open?.releaseId === releaseId ? open : newDecision(release, [], actor, now);
    await this.pointers.rollBack(tx, releaseId, { actor, decisionId: decision.id });

    const outcome = failed([{ code: 'OPERATOR_ROLLBACK', detail }]);
    decision.stages = withOutcome(decision.stages, 'promotion', outcome);
    if (decision !== open) decision.stages = skipRest(decision.stages, 'No part of a rollback.');
    await this.decisions.close(tx, decision, { status: 'rolled_back', actor, now });
    if (open?.baselineReleaseId === releaseId) await this.refuse(tx, open, actor, now);
  }

  /** The candidate has lost what it was being compared with. */
  private refuse(tx: Transaction, candidacy: Candidacy, actor: string, now: Date): Promise<void> {
    const stages = withOutcome(candidacy.stages, 'promotion', failed([BASELINE_REPLACED]));
    return this.decisions.close(tx, { ...candidacy, stages }, { status: 'refused', actor, now });
  }
}
