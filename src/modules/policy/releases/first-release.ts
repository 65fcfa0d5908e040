import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { canonicalJson } from '../../../common/hashing.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { PolicyBundle } from '../bundle/policy-bundle.js';
import { ModelSettings } from './model.settings.js';
import { ReleaseCreation } from './release-creation.js';
import { MODEL_KINDS } from './release.js';
import { Releases } from './releases.js';

/** Makes the first release from the settings, and afterwards warns of settings that differ. */
@Injectable()
export class FirstRelease implements OnModuleInit {
  private readonly logger = new Logger(FirstRelease.name);

  constructor(
    private readonly db: Database,
    private readonly releases: Releases,
    private readonly creation: ReleaseCreation,
    private readonly settings: ModelSettings,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.db.transaction(async (tx) => {
      await tx.run(sql`SELECT pg_advisory_xact_lock(hashtext('first-release'))`);
      if (await tx.maybe(sql`SELECT FROM release_pointers`)) return;
      const content = { bundle: new PolicyBundle(), models: this.settings.models };
      const releaseId = await this.creation.create(tx, SYSTEM_ACTOR, content);
      await tx.run(sql`UPDATE releases SET activated_at = now() WHERE id = ${releaseId}`);
      await tx.run(sql`INSERT INTO release_pointers (active_release_id) VALUES (${releaseId})`);
    });
    await this.warnOfUnreleasedSettings();
  }

  private async warnOfUnreleasedSettings(): Promise<void> {
    const { models } = await this.releases.active();
    const differing = MODEL_KINDS.filter(
      (kind) => canonicalJson(models[kind]) !== canonicalJson(this.settings.models[kind]),
    );
    if (differing.length === 0) return;
    const names = differing.map((kind) => `FOOTNOTE_${kind.toUpperCase()}_*`).join(' and ');
    this.logger.warn(
      `The settings ${names} differ from the active release, which stays in force. ` +
        'To use them, run: footnote release apply --from-settings',
    );
  }
}
