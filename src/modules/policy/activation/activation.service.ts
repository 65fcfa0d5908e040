import { Injectable } from '@nestjs/common';
import { Database } from '../../../common/database/index.js';
import type { Principal } from '../../auth/index.js';
import type { ReleaseView } from '../api/release.views.js';
import { ReleaseCatalogue } from '../releases/release-catalogue.service.js';
import { ReleaseSwitch } from '../releases/release-switch.js';
import type { ActivationInput } from './activation.input.js';

@Injectable()
export class Activation {
  constructor(
    private readonly db: Database,
    private readonly pointers: ReleaseSwitch,
    private readonly catalogue: ReleaseCatalogue,
  ) {}

  async activate(
    caller: Principal,
    releaseId: string,
    input: ActivationInput,
  ): Promise<ReleaseView> {
    const expected = { activeReleaseId: input.expectedActiveReleaseId ?? undefined };
    await this.db.transaction((tx) =>
      this.pointers.activate(tx, releaseId, { actor: caller.subject, expected }),
    );
    return this.catalogue.get(releaseId);
  }

  async rollBack(caller: Principal, releaseId: string): Promise<ReleaseView> {
    await this.db.transaction((tx) =>
      this.pointers.rollBack(tx, releaseId, { actor: caller.subject }),
    );
    return this.catalogue.get(releaseId);
  }
}
