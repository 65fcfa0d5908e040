import type { OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import { Periodic } from '../../../common/periodic.js';
import { Problem } from '../../../common/problem.js';
import { ProcessRole } from '../../../common/process-role.js';
import type { Principal } from '../../auth/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { AdmissionThrottle } from '../../tasks/index.js';
import { ErrorBudgetsService } from './error-budgets.service.js';

const CHECK_EVERY_MS = 3000;
const RETRY_AFTER_SECONDS = 10;

/**
 * Limits each caller to one queued task while the budget burns fast, if the active policy says so.
 * Batches then wait, while single questions get through and show when the trouble is over.
 */
@AdmissionThrottle()
export class BurnThrottle implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly checks = new Periodic(BurnThrottle.name, CHECK_EVERY_MS, () => this.check());
  private throttling = false;

  constructor(
    private readonly role: ProcessRole,
    private readonly releases: ReleaseRepository,
    private readonly budgets: ErrorBudgetsService,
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
