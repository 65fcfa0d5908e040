import type { Transaction } from '../../../common/database/index.js';
import {
  type PinnedCorpus,
  PublicationGate,
  type PublicationGatekeeper,
} from '../../corpus/index.js';
import { ReleaseRepository } from '../../policy/index.js';
import { RequiredSuites } from '../suites/required-suites.service.js';
import { systemAdminOf } from './askers.js';
import { Evaluations } from './evaluations.js';

/** Holds a new corpus version back until it has passed its scope's suite, beside the live one. */
@PublicationGate()
export class CorpusGate implements PublicationGatekeeper {
  constructor(
    private readonly required: RequiredSuites,
    private readonly releases: ReleaseRepository,
    private readonly evaluations: Evaluations,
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
