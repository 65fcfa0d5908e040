import type { OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import { Periodic } from '../../../common/periodic.js';
import { Problem } from '../../../common/problem.js';
import { ProcessRole } from '../../../common/process-role.js';
import type { Principal } from '../../auth/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { AdmissionThrottle } from '../../tasks/index.js';
import { ErrorBudgets } from './error-budgets.service.js';

const CHECK_EVERY_MS = 3000;
const RETRY_AFTER_SECONDS = 10;

/**
 * While the budget burns fast, and if the active policy says so, each caller may have one task
 * queued. Batches wait, single questions get through, and their outcomes show when it is over.
 */
@AdmissionThrottle()
export class BurnThrottle implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly checks = new Periodic(BurnThrottle.name, CHECK_EVERY_MS, () => this.check());
  private throttling = false;

  constructor(
    private readonly role: ProcessRole,
    private readonly releases: ReleaseRepository,
    private readonly budgets: ErrorBudgets,
  ) {}

  refusal(_caller: Principal, waiting: number): Problem | undefined {
    if (!this.throttling || waiting === 0) return undefined;
    return Problem.tooMany(
      'ADMISSION_THROTTLED',
      'Many tasks are failing or late, so each caller may have only one queued. Send the same request again after Retry-After.',
      RETRY_AFTER_SECONDS,
    );
  }

  onApplicationBootstrap(): void {
    if (this.role.servesApi) this.checks.start();
  }

  onModuleDestroy(): void {
    void this.checks.stop();
  }

  private async check(): Promise<void> {
    const { bundle } = await this.releases.active();
    this.throttling =
      bundle.throttleOnFastBurn &&
      (await this.budgets.current()).reasons.includes('ERROR_BUDGET_BURNING_FAST');
  }
}
