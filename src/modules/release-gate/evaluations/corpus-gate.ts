import type { Transaction } from '../../../common/database/index.js';
import {
  type PinnedCorpus,
  PublicationGate,
  type PublicationGatekeeper,
} from '../../corpus/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { RequiredSuitesService } from '../suites/required-suites.service.js';
import { systemAdminOf } from './principals.js';
import { EvaluationStore } from './evaluation-store.js';

/**
 * Holds a new corpus version back until it has passed its scope's required suite, with the live
 * version as the baseline.
 */
@PublicationGate()
export class CorpusGate implements PublicationGatekeeper {
  constructor(
    private readonly required: RequiredSuitesService,
    private readonly releases: ReleaseRepository,
    private readonly evaluations: EvaluationStore,
  ) {}

  async holdsBack(tx: Transaction, projectId: string, corpus: PinnedCorpus): Promise<boolean> {
    const { scope } = corpus;
    const [requirement] = await this.required.inForce(tx, { projectId, scope });
    if (!requirement?.holdsCorpus) return false;
    const { suite, minRight, liveVersion } = requirement;
    await this.evaluations.begin(tx, {
      projectId,
      asker: systemAdminOf(projectId),
      releaseId: (await this.releases.pointers(tx)).activeReleaseId,
      cases: suite,
      corpus,
      holdsCorpus: true,
      minRight,
      baseline: liveVersion ? { corpus: { scope, version: liveVersion } } : undefined,
    });
    return true;
  }
}
