import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Database, sql } from '../../../common/database/index.js';
import { Problem } from '../../../common/problem.js';
import { SYSTEM_ACTOR } from '../../audit/index.js';
import { PolicyBundle } from '../bundle/policy-bundle.js';
import { ModelConfigBuilder } from './model-config-builder.js';
import { ModelSettings } from './model.settings.js';
import { ReleaseWriter } from './release-writer.js';
import { type ModelConfiguration, NO_MODELS } from './release.js';

/** On the first start, creates and activates a release from the settings. */
@Injectable()
export class FirstReleaseSeeder implements OnModuleInit {
  private readonly logger = new Logger(FirstReleaseSeeder.name);

  constructor(
    private readonly db: Database,
    private readonly writer: ReleaseWriter,
    private readonly modelConfig: ModelConfigBuilder,
    private readonly settings: ModelSettings,
  ) {}

  async onModuleInit(): Promise<void> {
    if (await this.db.maybe(sql`SELECT FROM release_pointers`)) return;
    const content = { bundle: new PolicyBundle(), models: await this.models() };
    await this.db.transaction(async (tx) => {
      await tx.run(sql`SELECT pg_advisory_xact_lock(hashtext('first-release'))`);
      if (await tx.maybe(sql`SELECT FROM release_pointers`)) return;
      const releaseId = await this.writer.create(tx, SYSTEM_ACTOR, content);
      await tx.run(sql`UPDATE releases SET activated_at = now() WHERE id = ${releaseId}`);
      await tx.run(sql`INSERT INTO release_pointers (active_release_id) VALUES (${releaseId})`);
    });
  }

  /**
   * If a named model cannot be looked up, the service starts without built-in models, and a later
   * start tries again.
   */
  private async models(): Promise<ModelConfiguration> {
    try {
      return await this.modelConfig.fromSettings(NO_MODELS);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.logger.warn(`The first release has no built-in model. ${error.message}`);
      return this.modelConfig.withChanges(NO_MODELS, this.settings.models);
    }
  }
}
