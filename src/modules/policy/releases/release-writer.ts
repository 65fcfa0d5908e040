import { Injectable } from '@nestjs/common';
import { sql, type Transaction } from '../../../common/database/index.js';
import { newId } from '../../../common/ids.js';
import { policyBundleIdOf } from '../bundle/check-bundle.js';
import { ReleaseAnnouncer } from './release-changed.js';
import { type Release, storedModels } from './release.js';

/** Stores a new release and its bundle. */
@Injectable()
export class ReleaseWriter {
  constructor(private readonly announcer: ReleaseAnnouncer) {}

  /**
   * Returns the release's id. It serves no task until it is activated or made the canary. An equal
   * release is reused, unless that was withdrawn.
   */
  async create(
    tx: Transaction,
    actor: string,
    { bundle, models }: Pick<Release, 'bundle' | 'models'>,
    proposedId = newId('release'),
  ): Promise<string> {
    const policyBundleId = policyBundleIdOf(bundle);
    await tx.run(sql`
      INSERT INTO policy_bundles (id, content) VALUES (${policyBundleId}, ${JSON.stringify(bundle)})
      ON CONFLICT DO NOTHING`);
    const { releaseId } = await tx.one<{ releaseId: string }>(sql`
      INSERT INTO releases (id, policy_bundle_id, models, created_by)
      VALUES (${proposedId}, ${policyBundleId}, ${JSON.stringify(storedModels(models))}, ${actor})
      ON CONFLICT (policy_bundle_id, models) WHERE withdrawn_at IS NULL
      DO UPDATE SET created_by = releases.created_by
      RETURNING id AS release_id`);
    if (releaseId === proposedId) {
      const change = { releaseId, change: 'created' } as const;
      await this.announcer.announce(tx, actor, change, { policyBundleId });
    }
    return releaseId;
  }
}
