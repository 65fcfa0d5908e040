import { Injectable, Logger } from '@nestjs/common';
import { Database, sql, type Transaction } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { policyBundleIdOf } from '../bundle/check-bundle.js';
import { PolicyBundle } from '../bundle/policy-bundle.js';
import { ModelConfigBuilder } from './model-config-builder.js';
import { ModelSettings } from './model.settings.js';
import { ReleaseWriter } from './release-writer.js';
import { MODEL_KINDS, type ModelConfiguration, type Release } from './release.js';
import { ReleaseRepository } from './release.repository.js';

export interface Upgrade {
  from: Release;
  models: ModelConfiguration;
  /** Why, for the decision's record and the log. */
  reason: string;
}

/**
 * Finds the change of release that a new version of Footnote makes by itself: adopting the built-in
 * models under default settings, or pinning its new ranker.
 */
@Injectable()
export class ReleaseUpgrade {
  private readonly logger = new Logger(ReleaseUpgrade.name);

  constructor(
    private readonly db: Database,
    private readonly releases: ReleaseRepository,
    private readonly writer: ReleaseWriter,
    private readonly modelConfig: ModelConfigBuilder,
    private readonly settings: ModelSettings,
  ) {}

  async due(): Promise<Upgrade | null> {
    const from = await this.releases.active();
    const models = (await this.hasDefaultSettings(from)) ? await this.withBuiltIn(from) : null;
    if (models?.builtIn.length) {
      return { from, models, reason: 'A release with default settings takes the built-in models.' };
    }
    // A build holds one ranker, so a release that pinned another would misname what ranks under it.
    const { ranker } = this.modelConfig;
    if (from.models.ranker === null || from.models.ranker === ranker) return null;
    const reason = 'This version of Footnote ranks with other weights.';
    return { from, models: { ...from.models, ranker }, reason };
  }

  async create(tx: Transaction, { from, models }: Upgrade): Promise<Release> {
    const releaseId = await this.writer.create(tx, SYSTEM_ACTOR, { bundle: from.bundle, models });
    return this.releases.load(releaseId, tx);
  }

  /**
   * Whether the operator has left the release at its defaults. An installation that once had
   * built-in models and has none now removed them on purpose.
   */
  private async hasDefaultSettings({ policyBundleId, models }: Release): Promise<boolean> {
    if (!this.settings.runsBuiltIn || MODEL_KINDS.some((kind) => models[kind])) return false;
    const { firstBundleId, hadModels } = await this.db.one<{
      firstBundleId: string;
      hadModels: boolean;
    }>(sql`
      SELECT (SELECT policy_bundle_id FROM releases ORDER BY created_at LIMIT 1) AS first_bundle_id,
        EXISTS (
          SELECT FROM releases WHERE activated_at IS NOT NULL AND models->'builtIn' IS NOT NULL
        ) AS had_models`);
    const defaults = [firstBundleId, policyBundleIdOf(new PolicyBundle())];
    return !hadModels && defaults.includes(policyBundleId);
  }

  /**
   * Adds the built-in models. Servers in the settings are left out, since those must pass the
   * release gate.
   */
  private async withBuiltIn({ models }: Release): Promise<ModelConfiguration | null> {
    const servers = Object.fromEntries(MODEL_KINDS.map((kind) => [kind, null]));
    try {
      return await this.modelConfig.fromSettings(models, { ...this.settings.changes, ...servers });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.logger.warn(error.message);
      return null;
    }
  }
}
